"""The title, and the cover sheet that a publisher puts before it."""

import re
from itertools import takewhile

from extractor.document import BlockKind
from extractor.readers.pdf.body import Body, same_size
from extractor.readers.pdf.paragraph import Paragraph

_RUBRIC = re.compile(
    r"(?:(?:research|original|review|regular|full|short) )*(?:articles?|papers?|research|letters)"
    r"|open access|(?:\w+ ){0,2}(?:working|discussion) paper(?: series| (?:no\. ?)?[\d/-]+)?",
    re.IGNORECASE,
)
_SECTION = re.compile(r"\d{1,2}\.?\s|(?:introduction|abstract)$", re.IGNORECASE)
_TOP_PART, _UPPER_PART = 200, 450  # points from the top


def take_title(pages: list[list[Paragraph]], body: Body) -> str:
    """Remove the title from its page and return it; a cover sheet and rubrics become furniture."""
    written = [page for page in pages if page] or [[]]
    if len(written) > 1 and _is_cover(written[0], written[1], body):
        for paragraph in written.pop(0):
            paragraph.kind = BlockKind.FURNITURE
    page = written[0]
    for paragraph in page:
        if paragraph.top < _TOP_PART and _RUBRIC.fullmatch(paragraph.text):
            paragraph.kind = BlockKind.FURNITURE
    title = _title_on(page, body)
    parts = _with_other_lines(title, page) if title else []
    page[:] = [paragraph for paragraph in page if paragraph not in parts]
    return "\n".join(part.text for part in parts).rstrip(" ,*∗†")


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
            and not _SECTION.match(other.text)
        ):
            parts = sorted([*parts, other], key=lambda paragraph: paragraph.top)
    return parts


def _is_cover(first: list[Paragraph], second: list[Paragraph], body: Body) -> bool:
    """A page without running text that says what the next page's title says."""
    title = _title_on(second, body)
    if (
        title is None
        or len(title.text.split()) < 3
        or any(_is_running_text(paragraph) for paragraph in first)
    ):
        return False
    return _letters(title.text) in _letters("".join(paragraph.text for paragraph in first))


def _letters(text: str) -> str:
    return re.sub(r"[\W\d]", "", text.lower())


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
    if paragraph.kind not in (BlockKind.HEADING, BlockKind.PARAGRAPH, BlockKind.TABLE):
        return False
    is_bold = (
        paragraph.kind is BlockKind.HEADING and paragraph.lines[0].face.bold and paragraph.size >= body.size
    )
    is_large = (is_bold or paragraph.size > 1.12 * body.size) and len(text.split()) < 40
    return is_large and not (
        _RUBRIC.fullmatch(text) or _SECTION.match(text) or text.lower().startswith("journal of")
    )
