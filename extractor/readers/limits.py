"""The stated limits on one document, set well above real use."""

from extractor.errors import UnreadableDocument

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_WORDS = 500_000
MAX_CHARACTERS = 20 * MAX_WORDS
MAX_PAGES = 2_000
MAX_OCR_PAGES = 150
MAX_MARKUP_BYTES = 150 * 1024 * 1024  # the XML of a Word or OpenDocument file, once unpacked
READ_SECONDS = 600
READ_MEGABYTES = 2048

_SPLIT_IT = "Split it into parts and use them one by one."


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UnreadableDocument(
            "too_large",
            f"This file is larger than the limit of {MAX_MEGABYTES} MB. "
            "Save it with smaller pictures, or split it into parts.",
        )


def check_length(words: int = 0, characters: int = 0) -> None:
    if words > MAX_WORDS:
        raise UnreadableDocument(
            "too_long", f"This document is longer than the limit of {MAX_WORDS:,} words. {_SPLIT_IT}"
        )
    if characters > MAX_CHARACTERS:
        raise UnreadableDocument(
            "too_long",
            f"This document is longer than the limit of {MAX_WORDS:,} words "
            f"or {MAX_CHARACTERS:,} characters. {_SPLIT_IT}",
        )


def check_text(text: str) -> None:
    check_length(characters=len(text))
    check_length(words=len(text.split()))


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise UnreadableDocument(
            "too_long", f"This PDF has {pages:,} pages, and the limit is {MAX_PAGES:,}. {_SPLIT_IT}"
        )
