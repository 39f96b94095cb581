"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from extractor.readers import wording
from extractor.readers.pdf.body import Body
from extractor.readers.pdf.page import Line, Page

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_NUMBER_AT_AN_END = re.compile(r"^\W*(\d{1,5})\b(?![.,]\d)|\b(\d{1,5})\W*$")
_MOST_ROWS = 4
_SAME_HEIGHT = 6  # points
_MARGIN, _OUTER_MARGIN = 0.2, 0.075  # of the page's height

Row = list[Line]


def take_furniture(pages: list[Page], body: Body) -> list[list[Line]]:
    """Remove the furniture from the pages, and return it page by page."""
    edges = [(number, row) for number, page in enumerate(pages) for row in _edge_rows(page, body)]
    seen_on: dict[tuple[str, int], set[int]] = defaultdict(set)
    for number, row in edges:
        for sign, height in _signs(row, number, body):
            for shift in (-1, 0, 1):
                seen_on[sign, height + shift].add(number)
    furniture: list[list[Line]] = [[] for _ in pages]
    for number, row in edges:
        recurs = any(len(seen_on[sign]) >= _enough(sign[0], len(pages)) for sign in _signs(row, number, body))
        if recurs or _is_plainly_furniture(row, pages, number, body):
            furniture[number] += row
    for page, taken in zip(pages, furniture, strict=True):
        page.lines = [line for line in page.lines if line not in taken]
    return furniture


def _enough(sign: str, pages: int) -> int:
    """On how many pages a sign must stand. Numbers agree by chance more often than words do."""
    return max(2, pages // 5) if sign.lstrip("-").isdigit() else 2 + (pages > 20)


def _edge_rows(page: Page, body: Body) -> Iterator[Row]:
    """The outermost rows at the top and the bottom that a gap parts from the text."""
    rows: list[Row] = []
    for line in sorted(page.lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < 0.5 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    for inward, edge in ((rows, 0), (rows[::-1], page.height)):
        for row in inward[: _parted_rows(inward, body)]:
            is_number = row is inward[0] and _PAGE_NUMBER.fullmatch(_text(row))
            is_in_margin = abs(row[0].y - edge) < (2 if is_number else 1) * _MARGIN * page.height
            if is_in_margin and min(line.size for line in row) < 1.3 * body.size:
                yield row


def _parted_rows(inward: list[Row], body: Body) -> int:
    gap = min(1.25 * body.leading(body.size), 2.2 * body.size)
    for count in range(min(_MOST_ROWS, len(inward) // 2), 0, -1):
        outer, inner = inward[count - 1], inward[count]
        if abs(inner[0].y - outer[0].y) > gap or _PAGE_NUMBER.fullmatch(_text(outer)):
            return count
    return 0


def _text(row: Row) -> str:
    return " ".join(line.text for line in sorted(row, key=lambda line: line.left))


def _signs(row: Row, page_number: int, body: Body) -> list[tuple[str, int]]:
    """What a row shares with its like on other pages: its height, and its words or a count of pages.

    The headings "1 Introduction" and "2 Methods" can open pages 1 and 2, so their numbers do not count.
    """
    text, first = _text(row), row[0]
    if wording.is_caption(text) or first.marked:
        return []
    is_prominent = (
        len(row) == 1 and first.size > 0.97 * body.size and (first.face.bold or first.size > 1.1 * body.size)
    )
    is_running = re.search(r"(?i)\bpage\b", text) or wording.YEAR.search(text)  # unlike a heading
    words = text if is_prominent and not is_running else wording.letters(text)
    numbers = [line.text for line in row if re.fullmatch(r"\d{1,5}", line.text)]
    if first.size < 0.97 * body.size or not (is_prominent or wording.SECTION_NUMBER.match(text)):
        numbers += [start or end for start, end in _NUMBER_AT_AN_END.findall(text)]
    signs = [str(int(number) - page_number) for number in numbers]
    if len(words) > 2:
        signs.append(f"{words} at size {round(first.size)}")
    return [(sign, round(first.y / _SAME_HEIGHT)) for sign in signs]


def _is_plainly_furniture(row: Row, pages: list[Page], number: int, body: Body) -> bool:
    """A document of one or two pages has nothing that recurs."""
    page, text = pages[number], _text(row)
    is_first = all(line.y >= row[0].y for line in page.lines)
    if not is_first and any(line.y > row[-1].y for line in page.lines):
        return False
    is_numbered = any(re.fullmatch(rf"(?i)(?:page )?{number + 1}(?: of \d+)?", line.text) for line in row[1:])
    if (
        is_numbered
        or _PAGE_NUMBER.fullmatch(text)
        or (is_first and number > 0 and _repeats_title(row, pages[0]))
    ):
        return True
    is_outside = not _OUTER_MARGIN < row[0].y / page.height < 1 - _OUTER_MARGIN
    is_small = max(line.size for line in row) < 0.95 * body.size
    is_note = row[0].marked or wording.is_caption(text) or (wording.ends_sentence(text) and not is_first)
    return is_outside and is_small and not is_note


def _repeats_title(row: Row, first_page: Page) -> bool:
    letters = wording.letters(_text(row))
    larger = "".join(line.text for line in first_page.lines if line.size > 1.1 * row[0].size)
    return len(letters) > 10 and wording.letters(larger[:300]).startswith(letters)
