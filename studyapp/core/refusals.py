"""The ways in which a study's rules say no. Pages show the message; the API adds the status and code."""

from extractor.errors import KeyjuryError


class Refused(KeyjuryError):
    status = 400
    code = "refused"


class NotAllowed(Refused):
    status = 403
    code = "not_allowed"


class StudyClosed(NotAllowed):
    code = "closed"


class Locked(Refused):
    status = 409
    code = "locked"


class TooLarge(Refused):
    status = 413
    code = "too_large"
