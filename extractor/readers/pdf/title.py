"""The title, and the cover sheet that a publisher puts before it."""

import io
import math
from itertools import takewhile

from pdfminer.pdfdocument import PDFDocument
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from extractor.document import BlockKind
from extractor.readers import wording
from extractor.readers.lexicon import word_share
from extractor.readers.localisation import localised
from extractor.readers.pdf.body import Body, same_size
from extractor.readers.pdf.page import Line
from extractor.readers.pdf.paragraph import Paragraph
from extractor.readers.stated_title import agreement
from extractor.readers.structure.notices import is_imprint, is_rubric
from extractor.readers.wording import letters

_SECTION = localised(r"\d{1,2}\.?\s|(?:$introduction|$abstract)$")
_ABSTRACT = localised("$abstract")
_TOP_PART, _UPPER_PART = 200, 450  # points from the top
_TITLE_KINDS = (BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.TABLE)
_MOST_LINES, _MOST_LINES_SEARCHED = 7, 150
_LONGEST_MASTHEAD, _LONGEST_BLURB = 8, 90  # words


def stated_title(data: bytes) -> str:
    """The title among the file's properties, if they can be read."""
    try:
        return decode_text(resolve1(PDFDocument(PDFParser(io.BytesIO(data))).info[0]["Title"]))
    except Exception:
        return ""


def take_title(pages: list[list[Paragraph]], body: Body, stated: str = "", furniture: str = "") -> str:
    """Remove the title from its page and return it; a cover sheet, masthead and rubrics become furniture."""
    written = [page for page in pages if page] or [[]]
    if len(written) > 1 and _is_cover(written[0], written[1], body):
        for paragraph in written.pop(0):
            paragraph.kind = BlockKind.FURNITURE
    page = written[0]
    for paragraph in page:
        if paragraph.top < _TOP_PART and is_rubric(paragraph.text):
            paragraph.kind = BlockKind.FURNITURE
    _mark_masthead(page, body, furniture)
    title = _title_on(page, body)
    parts = _with_other_lines(title, page) if title else []
    lines = [line for part in parts for line in part.lines]
    agreed = _lines_saying(stated, page)
    if agreed and _running_words(page, agreed[0].y) > (
        _running_words(page, title.top) if title else _LONGEST_BLURB
    ):
        agreed = []  # the text has begun, so this is a section's heading or a citation
    if not set(agreed) <= set(lines):
        lines = agreed
    for paragraph in page:
        if lines and paragraph.bottom < lines[0].y and (agreed or is_imprint(paragraph.text)):
            paragraph.kind = BlockKind.FURNITURE
        paragraph.lines = [line for line in paragraph.lines if line not in lines]
    page[:] = [paragraph for paragraph in page if paragraph.lines]
    return "\n".join(line.text for line in lines).rstrip(" ,*∗†")


def _lines_saying(stated: str, page: list[Paragraph]) -> list[Line]:
    """The run of lines that agrees with the stated title; of several, the one in the largest type."""
    if len(stated.split()) < 3 or is_imprint(stated):
        return []
    lines = [line for paragraph in page if paragraph.kind in _TITLE_KINDS for line in paragraph.lines]
    starts = range(min(len(lines), _MOST_LINES_SEARCHED))
    runs = (tuple(lines[start : start + count + 1]) for start in starts for count in range(_MOST_LINES))
    scores = {run: agreement(stated, " ".join(line.text for line in run)) for run in runs}
    agreeing = [run for run in scores if scores[run]]
    best = max(agreeing, key=lambda run: (round(min(line.size for line in run)), scores[run]), default=())
    return list(best)


def _mark_masthead(page: list[Paragraph], body: Body, furniture: str) -> None:
    """A journal's name can be larger than the title. An imprint follows it, or the running heads cite it."""
    name = _title_on(page, body)
    if name is None or len(name.text.split()) > _LONGEST_MASTHEAD:
        return
    own = _with_other_lines(name, page)
    rival = _title_on([p for p in page if p.top > name.bottom and p not in own], body)
    if rival is None or len(rival.text.split()) < 5 or _could_be_byline(rival.text):
        return
    has_imprint = any(name.bottom < p.top < rival.top and is_imprint(p.text) for p in page)
    citations = (line for line in furniture.split("\n") if wording.YEAR.search(line))
    is_cited = len(letters(name.text)) > 3 and any(letters(name.text) in letters(line) for line in citations)
    if has_imprint or is_cited:
        for paragraph in page:
            if paragraph.bottom < rival.top:
                paragraph.kind = BlockKind.FURNITURE


def _could_be_byline(text: str) -> bool:
    return word_share(text) < 0.7 or (text.count(",") > 1 and wording.is_title_case(text))


def _with_other_lines(title: Paragraph, page: list[Paragraph]) -> list[Paragraph]:
    """A title that its author broke by hand has short lines, which each made a paragraph."""
    parts = [title]
    alike = [
        p
        for p in page
        if p.lines[0].face == title.lines[0].face and same_size(p.size, title.size) and p.shares_column(title)
    ]
    for other in sorted(alike, key=lambda paragraph: abs(paragraph.top - title.top)):
        gap = max(other.top - parts[-1].bottom, parts[0].top - other.bottom)
        if (
            0 < gap < 1.6 * title.size
            and (other.kind is BlockKind.HEADING or other.size > 15)
            and not _SECTION().match(other.text)
        ):
            parts = sorted([*parts, other], key=lambda paragraph: paragraph.top)
    return parts


def _is_cover(first: list[Paragraph], second: list[Paragraph], body: Body) -> bool:
    """A page with no more running text than a blurb, that says what the next page's title says."""
    title = _title_on(second, body)
    running = _running_words(first)
    has_abstract = running and any(_ABSTRACT().match(paragraph.text) for paragraph in first)
    if title is None or len(title.text.split()) < 3 or running > _LONGEST_BLURB or has_abstract:
        return False
    if running and not _running_words(second):
        return False
    return letters(title.text) in letters("".join(paragraph.text for paragraph in first))


def _running_words(page: list[Paragraph], above: float = math.inf) -> int:
    return sum(len(p.text.split()) for p in page if p.top < above and _is_running_text(p))


def _is_running_text(paragraph: Paragraph) -> bool:
    return paragraph.kind is BlockKind.PARAGRAPH and sum(map(str.islower, paragraph.text.split())) > 25


def _title_on(page: list[Paragraph], body: Body) -> Paragraph | None:
    """The most prominent text before the running text."""
    before = takewhile(lambda p: not (_is_running_text(p) and p.size > 0.9 * body.size), page)
    start = min((p.top for p in page if _is_running_text(p)), default=_UPPER_PART)
    front = {*before, *(paragraph for paragraph in page if paragraph.top < start)}
    candidates = [p for p in page if p in front and p.top < _UPPER_PART and _could_be_title(p, body)]
    return max(candidates, key=_prominence, default=None)


def _prominence(paragraph: Paragraph) -> float:
    """A word or two, such as a journal's name, must be far larger to be the title."""
    weight = (1 if len(paragraph.text.split()) > 2 else 0.6) * (1.12 if paragraph.lines[0].face.bold else 1)
    return weight * paragraph.size - paragraph.top / 300


def _could_be_title(paragraph: Paragraph, body: Body) -> bool:
    text = " ".join(paragraph.text.split())
    if paragraph.kind not in _TITLE_KINDS:
        return False
    is_bold = (
        paragraph.kind is BlockKind.HEADING and paragraph.lines[0].face.bold and paragraph.size >= body.size
    )
    is_large = (is_bold or paragraph.size > 1.12 * body.size) and len(text.split()) < 40
    return is_large and not (
        is_rubric(text) or _SECTION().match(text) or text.lower().startswith("journal of")
    )
