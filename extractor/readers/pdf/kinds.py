"""The kind of each paragraph on a page, from how and where it is set."""

import re
from itertools import pairwise

from extractor.document import BlockKind
from extractor.readers import wording
from extractor.readers.pdf.body import Body
from extractor.readers.pdf.page import Page
from extractor.readers.pdf.paragraph import Paragraph
from extractor.readers.structure.notices import is_notice

_NOTE_START = re.compile(r"[*∗†‡§¶]|\d{1,2}\.? ?[A-Za-z“\"]")


def classify(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    for before, paragraph in pairwise([None, *paragraphs]):
        if paragraph and paragraph.kind is BlockKind.PARAGRAPH:
            paragraph.kind = _kind_after(before, paragraph) or _kind(paragraph, body)
    _mark_figure_labels(paragraphs)
    _mark_footnotes(paragraphs, page, body)


def _kind_after(before: Paragraph | None, paragraph: Paragraph) -> BlockKind | None:
    """A listing goes on in its typewriter face, and a table's name stands under a bare "TABLE II"."""
    if before is None or not 0 < paragraph.top - before.bottom < 2.6 * paragraph.size:
        return None
    if before.kind is BlockKind.FORMULA and all(
        line.face.typewriter for line in before.lines + paragraph.lines
    ):
        return BlockKind.FORMULA
    is_bare_label = before.kind is BlockKind.CAPTION and len(before.text.split()) == 2
    return BlockKind.CAPTION if is_bare_label and not paragraph.lines[0].in_row else None


def _mark_figure_labels(paragraphs: list[Paragraph]) -> None:
    """The scattered words that come before a figure's caption are in the figure, whatever their size."""
    caption = None
    for paragraph in reversed(paragraphs):
        if paragraph.kind is BlockKind.CAPTION:
            caption = paragraph if paragraph.text[:3].lower() == "fig" else None
        elif caption and paragraph.kind in (BlockKind.PARAGRAPH, BlockKind.HEADING):
            is_text = (
                paragraph.is_prose
                or wording.ends_sentence(paragraph.text)
                or wording.SECTION_NUMBER.match(paragraph.text)
            )
            if is_text or paragraph.top > caption.top:
                caption = None
            else:
                paragraph.kind = BlockKind.TABLE


def _mark_footnotes(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    running = [
        p for p in paragraphs if p.kind is BlockKind.PARAGRAPH and p.size > 0.95 * body.size and p.is_prose
    ]
    notes: list[Paragraph] = []
    for paragraph in sorted(paragraphs, key=lambda paragraph: paragraph.top):
        if _is_footnote(paragraph, running, notes[-5:], page, body):
            paragraph.kind = BlockKind.FOOTNOTE
            notes.append(paragraph)


def _kind(paragraph: Paragraph, body: Body) -> BlockKind:
    text, lines = " ".join(paragraph.text.split()), paragraph.lines
    if is_notice(text):
        return BlockKind.FURNITURE
    if wording.is_caption(text):
        return BlockKind.CAPTION
    if _is_formula(paragraph, text, body):
        return BlockKind.FORMULA
    is_text_column = len(lines) > 2 and body.has_size(lines[0]) and not lines[1].in_row
    if lines[0].in_row and len(lines) < 8 and not is_text_column:
        return BlockKind.TABLE
    if _is_heading(paragraph, text, body):
        return BlockKind.HEADING
    is_label = len(text.split()) < 6 and not wording.ends_sentence(text)
    return BlockKind.TABLE if is_label and paragraph.size < 0.88 * body.size else BlockKind.PARAGRAPH


def _is_formula(paragraph: Paragraph, text: str, body: Body) -> bool:
    lines = paragraph.lines
    is_listing = all(line.face.typewriter for line in lines) and not body.face.typewriter
    if is_listing and not re.search("://|@", text):
        return wording.is_code(text)
    if wording.is_formula(text):
        return not (lines[0].in_row and re.fullmatch(r"[\d\W]*[Ee]?[\d\W]*", text))
    is_scrap = not re.search(r"[^\W\d_]{3}", text) and not (lines[0].in_row and not lines[0].face.math)
    return is_scrap or (all(line.face.math for line in lines) and wording.prose_words(text) < 3)


def _is_heading(paragraph: Paragraph, text: str, body: Body) -> bool:
    lines = paragraph.lines
    is_numbered = bool(wording.SECTION_NUMBER.match(text))
    is_bold = all(line.face.bold for line in lines)
    if len(lines) > 4 or paragraph.size < (0.78 if is_bold or text.isupper() else 0.88) * body.size:
        return False
    longest = 25 if is_bold or text.isupper() or paragraph.size > 1.12 * body.size else 11
    if not wording.could_be_heading(text.removesuffix(".") if is_numbered or is_bold else text, longest):
        return paragraph.size > 1.25 * body.size and len(text.split()) < 30 and not text.endswith(".")
    return (
        all(map(body.stands_out, lines))
        or (text.isupper() and len(text) > 5)
        or (is_numbered and len(lines) == 1)
    )


def _is_footnote(
    paragraph: Paragraph, running: list[Paragraph], notes: list[Paragraph], page: Page, body: Body
) -> bool:
    """Small text in the lower part of the page, under all running text of its column."""
    if paragraph.size > 0.95 * body.size or paragraph.top < 0.45 * page.height:
        return False
    if (
        paragraph.kind not in (BlockKind.PARAGRAPH, BlockKind.TABLE, BlockKind.HEADING)
        or paragraph.lines[0].in_row
    ):
        return False
    column = [other for other in running if other.shares_column(paragraph)]
    if not column or any(other.top > paragraph.top for other in column):
        return False
    first = paragraph.lines[0]
    return first.marked or bool(_NOTE_START.match(first.text)) or any(map(paragraph.shares_column, notes))
