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

    def __init__(self, advice: str = "Ask its admin if you still want to take part.") -> None:
        super().__init__(f"This study is closed. {advice}")


class NoConsent(NotAllowed):
    def __init__(self) -> None:
        super().__init__("Agree to the study's present terms first.")


class Gone(Refused):
    status = 404
    code = "gone"


class Locked(Refused):
    status = 409
    code = "locked"


class Stale(Locked):
    code = "conflict"


class TooLarge(Refused):
    status = 413
    code = "too_large"
