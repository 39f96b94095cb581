"""A document as its judge sees it: where the phrases stand in its text, and on a PDF's pages."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, groupby
from typing import TYPE_CHECKING, Any

from extractor.document import BlockKind
from extractor.errors import KeyjuryError
from extractor.phrases import locate, phrase_key
from studyapp.core.refusals import Gone
from studyapp.jobs import counters
from studyapp.models import Document, Item, Origin, Source, Upload

if TYPE_CHECKING:
    from extractor.pdf_pages import Withheld

MARKED_ON_PAGES = 300  # occurrences of a phrase
_SURROUNDINGS = 60


def withholds_keywords(document: Document) -> bool:
    """From the judge of a shared document, and from an author who is to judge them blind."""
    return document.origin != Origin.OWN or document.study.extractors.filter(source=Source.AUTHORS).exists()


def has_pages(document: Document) -> bool:
    return document.format == "pdf" and Upload.objects.filter(document=document).exists()


def occurrences(document: Document, items: Iterable[Item]) -> dict[str, list[tuple[int, int, int]]]:
    """By item: each occurrence's block, and its start and end there as a browser counts, in UTF-16."""
    blocks = [block.text for block in document.as_read.kept_blocks]
    starts = [0, *accumulate(len(block) + 2 for block in blocks)]

    def place(start: int, end: int) -> tuple[int, int, int]:
        index = bisect_right(starts, start) - 1
        first, last = (_utf16_length(blocks[index][: at - starts[index]]) for at in (start, end))
        return index, first, last

    return {item: [place(*span) for span in spans] for item, spans in _spans(document, items).items()}


def page_marks(document: Document, items: Iterable[Item]) -> dict[str, Any]:
    """The number of `pages`; and by item, the page and boxes of each occurrence, or None."""
    from extractor import pdf_pages

    text = document.text
    spans = {item: own[:MARKED_ON_PAGES] for item, own in _spans(document, items).items()}
    passages = [
        pdf_pages.Passage(
            text[max(start - _SURROUNDINGS, 0) : start], text[start:end], text[end : end + _SURROUNDINGS]
        )
        for own in spans.values()
        for start, end in own
    ]
    pages, places = _drawn(pdf_pages.places, document, passages)
    found = iter(places)
    return {"pages": pages, "marks": {item: [next(found) for _ in own] for item, own in spans.items()}}


def page_picture(document: Document, number: int) -> bytes:
    """Drawn anew each time, so none outlives its document."""
    from extractor import pdf_pages

    if picture := _drawn(pdf_pages.picture, document, number):
        return bytes(picture)
    raise Gone("This document has no such page.")


def _drawn(function: Any, document: Document, what: object) -> Any:
    upload = Upload.objects.filter(document=document, document__format="pdf").first()
    if upload is None:
        raise Gone("This document has no pages to show.")
    try:
        return counters.drawing.call(function, bytes(upload.data), what, _withheld(document))
    except RuntimeError as error:  # PDFium refuses some files that the reader can read
        raise KeyjuryError("The pages of this PDF cannot be drawn. Use the text.") from error


def _withheld(document: Document) -> "Withheld":
    from extractor.pdf_pages import Withheld

    if not withholds_keywords(document):
        return Withheld()
    blocks = document.as_read.blocks
    runs = groupby(blocks, key=lambda block: block.kind)
    keywords = [" ".join(block.text for block in run) for kind, run in runs if kind == BlockKind.KEYWORDS]
    return Withheld(keywords, [block.text for block in blocks if block.kind == BlockKind.AFFILIATION])


def _spans(document: Document, items: Iterable[Item]) -> dict[str, list[tuple[int, int]]]:
    """None are told where the study hides whether a phrase is in the text."""
    phrases = (item for item in items if document.study.show_context and not item.is_instruction)
    texts = {str(item.public_id): item.phrase.text for item in phrases}
    found = locate(document.text, texts.values(), document.language)
    return {item: found[phrase_key(text, document.language)] for item, text in texts.items()}


def _utf16_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2
