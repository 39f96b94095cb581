"""Reading order. The order stored in the file is nearly always right, and beats layout analysis."""

from itertools import combinations, pairwise

from extractor.readers.pdf.body import Body
from extractor.readers.pdf.page import Line
from extractor.readers.pdf.paragraph import Paragraph

_MOST_TO_SORT = 400  # paragraphs; a page with more is a chart or a table


def in_reading_order(paragraphs: list[Paragraph], lines: list[Line], body: Body) -> list[Paragraph]:
    """Keep the stored order unless the page's geometry contradicts it."""
    if len(paragraphs) > _MOST_TO_SORT:
        return paragraphs
    text = [p for p in paragraphs if p.size > 0.93 * body.size and (p.is_prose or _is_heading(p, body))]
    if _is_stored_across_columns(text, lines) or any(_precedes(b, a) for a, b in combinations(text, 2)):
        return _by_columns(paragraphs)
    return paragraphs


def _is_heading(paragraph: Paragraph, body: Body) -> bool:
    line = paragraph.lines[0]
    return (
        body.stands_out(line)
        and not (line.face.math or line.in_row)
        and line.text[-4:].isalpha()
        and len(line.text) > 5
    )


def _is_stored_across_columns(text: list[Paragraph], lines: list[Line]) -> bool:
    owner = {line: paragraph for paragraph in text for line in paragraph.lines}
    owners = [owner[line] for line in lines if line in owner]
    return sum(a is not b for a, b in pairwise(owners)) > len(text) + 4


def _precedes(first: Paragraph, second: Paragraph) -> bool:
    if first.shares_column(second):
        return first.bottom < second.top
    is_beside = min(first.bottom, second.bottom) > max(first.top, second.top)
    return is_beside and first.right < second.left


def _by_columns(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Read next the leftmost paragraph that has nothing unread above it."""
    unread = sorted(paragraphs, key=lambda paragraph: paragraph.top)
    above = {p: {q for q in unread[:at] if p.shares_column(q)} for at, p in enumerate(unread)}
    ordered: list[Paragraph] = []
    read: set[Paragraph] = set()
    while unread:
        ready = [paragraph for paragraph in unread if above[paragraph] <= read]
        chosen = _next_of(ready)
        unread.remove(chosen)
        read.add(chosen)
        ordered.append(chosen)
    return ordered


def _next_of(ready: list[Paragraph]) -> Paragraph:
    """A short line higher up, such as a centred heading or an author's name, does not wait for a column."""
    leftmost = min(ready, key=lambda paragraph: paragraph.left)
    first = ready[0]
    is_over = (
        first.bottom < leftmost.top - first.size
        and not first.is_prose
        and first.left < leftmost.right + first.size
    )
    return first if is_over else leftmost
