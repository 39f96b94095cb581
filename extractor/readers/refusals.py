"""The refusals that several readers share."""

from extractor.errors import UnreadableDocument


def empty() -> UnreadableDocument:
    return UnreadableDocument("empty", "This document is empty: it has no text to read. Choose another file.")


def no_running_text() -> UnreadableDocument:
    return UnreadableDocument(
        "empty",
        "This document has no text besides references, formulas, symbols and the like, which are left out. "
        "Choose a document with running text.",
    )


def damaged(what: str) -> UnreadableDocument:
    return UnreadableDocument(
        "damaged", f"This {what} is damaged or truncated, and cannot be read. Download or save it again."
    )


def password(what: str) -> UnreadableDocument:
    return UnreadableDocument(
        "password", f"This {what} is protected by a password. Save a copy without the password and use that."
    )


def unsupported(what: str) -> UnreadableDocument:
    return UnreadableDocument(
        "unsupported",
        f"This file is {what}, which is not a supported format. "
        "Use a PDF, Word (.docx or .doc), ODT, RTF, HTML, JATS XML, Markdown or plain text file.",
    )


def too_deep() -> UnreadableDocument:
    return UnreadableDocument(
        "too_deep", "This document's parts are nested too deeply to be read. Save it as PDF or plain text."
    )


def unsafe_entities() -> UnreadableDocument:
    return UnreadableDocument(
        "unsafe",
        "This file declares XML entities, which are unsafe to expand. Open it in the program that made it, "
        "and save it again or as PDF.",
    )
