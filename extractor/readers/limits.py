"""The stated limits on one document, set well above real use."""

import re

from extractor.errors import UnreadableDocument

MAX_MEGABYTES = 100
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_WORDS = 500_000
MAX_CHARACTERS = 20 * MAX_WORDS
MAX_PAGES = 2_000
MAX_OCR_PAGES = 150
MAX_MARKUP_BYTES = 150 * 1024 * 1024  # the XML of a Word or OpenDocument file, once unpacked
MAX_XML_TAGS = 8_000_000
MAX_HTML_TAGS = 1_000_000
READ_SECONDS = 600
READ_MEGABYTES = 2048

_NOT_TEXT = re.compile(
    rb"<(script|style|svg)\b.*?(?:</\1>|\Z)|<[^<>]*>\s*(?=<)|<[^<>]*>", re.DOTALL | re.IGNORECASE
)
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
    check_length(words=len(text.split(maxsplit=MAX_WORDS)))


def check_markup(markup: bytes, most_tags: int) -> None:
    """Refuse before a tree is built. Deleted text and field codes count here, hence the allowance."""
    if markup.count(b"<") > most_tags:
        raise UnreadableDocument(
            "too_large", f"This document has more than the limit of {most_tags:,} tags. {_SPLIT_IT}"
        )
    if len(markup) > 2 * MAX_WORDS:
        text = _NOT_TEXT.sub(b"", markup)
        check_length(characters=len(text) // 2)
        check_length(words=len(text.split(maxsplit=2 * MAX_WORDS + 2)) // 2)


def check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise UnreadableDocument(
            "too_long", f"This PDF has {pages:,} pages, and the limit is {MAX_PAGES:,}. {_SPLIT_IT}"
        )
