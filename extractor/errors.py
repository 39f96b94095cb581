"""Refusals: errors whose message is written for the person who meets them."""


class KeyjuryError(Exception):
    """A refusal that names its cause and the remedy; commands and pages show it as it is."""


class UnreadableDocument(KeyjuryError):
    """A document that cannot be used, with a stable `code` such as "scanned" or "password"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class ModelError(KeyjuryError):
    """A model that is unknown, badly configured, lacks what it needs, or failed to answer."""
