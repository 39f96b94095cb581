"""The kind of each paragraph on a page, from how and where it is set."""

import re

from extractor.document import BlockKind
from extractor.readers import wording
from extractor.readers.pdf.body import Body
from extractor.readers.pdf.page import Page
from extractor.readers.pdf.paragraphs import Paragraph
from extractor.readers.structure.front_matter import is_notice

_NOTE_START = re.compile(r"[*∗†‡§¶]|\d{1,2}\.? ?[A-Za-z“\"]")
_NOT_A_TITLE = re.compile(
    r"(?i)(?:research|original|review|regular) (?:article|paper|research)|letters?|articles?|abstract"
)


def classify(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    for paragraph in paragraphs:
        if paragraph.kind is BlockKind.PARAGRAPH:
            paragraph.kind = _kind(paragraph, body)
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
    if (
        lines[0].in_row
        and len(lines) < 8
        and not (len(lines) > 2 and body.has_size(lines[0]) and not lines[1].in_row)
    ):
        return BlockKind.TABLE
    if _is_heading(paragraph, text, body):
        return BlockKind.HEADING
    is_label = len(text.split()) < 6 and not wording.ends_sentence(text)
    return BlockKind.TABLE if is_label and paragraph.size < 0.88 * body.size else BlockKind.PARAGRAPH


def _is_formula(paragraph: Paragraph, text: str, body: Body) -> bool:
    lines = paragraph.lines
    if (
        all(line.face.typewriter for line in lines)
        and not body.face.typewriter
        and "://" not in text
        and "@" not in text
    ):
        return wording.is_code(text)
    if wording.is_formula(text):
        return True
    is_scrap = not re.search(r"[^\W\d_]{3}", text) and not (lines[0].in_row and not lines[0].face.math)
    return is_scrap or (all(line.face.math for line in lines) and wording.prose_words(text) < 3)


def _is_heading(paragraph: Paragraph, text: str, body: Body) -> bool:
    lines = paragraph.lines
    is_numbered = bool(wording.SECTION_NUMBER.match(text))
    is_bold = all(line.face.bold for line in lines)
    if len(lines) > 4 or paragraph.size < (0.78 if is_bold or text.isupper() else 0.88) * body.size:
        return False
    if not wording.could_be_heading(text.removesuffix(".") if is_numbered or is_bold else text, longest=25):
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


def find_title(paragraphs: list[Paragraph], page: Page, body: Body) -> Paragraph | None:
    """The largest text near the top of the first page; a journal's name or a rubric may be larger still."""
    candidates = [
        paragraph
        for paragraph in paragraphs
        if paragraph.top < 0.55 * page.height
        and paragraph.size > 1.12 * body.size
        and paragraph.kind in (BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.TABLE)
        and len(paragraph.text.split()) < 40
        and not _NOT_A_TITLE.fullmatch(wording.unnumbered(paragraph.text))
        and not re.match(r"\d{1,2}\.?\s|(?i:introduction)$", paragraph.text)
    ]
    title = max(
        candidates,
        key=lambda p: p.size * (1 if len(p.text.split()) > 2 else 0.6) * (1 - 0.1 * p.top / page.height),
        default=None,
    )
    if (
        title
        and sum(
            len(p.lines)
            for p in paragraphs
            if p.bottom < title.top and p.is_prose and body.has_size(p.lines[0]) and len(p.lines) > 2
        )
        > 3
    ):
        return None  # a heading in the middle of the text
    return title
