"""Running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from extractor.readers import wording
from extractor.readers.pdf.body import Body
from extractor.readers.pdf.page import Line, Page

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,5}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_MOST_ROWS = 4
_MARGIN = 0.2  # of the page's height
_OUTER_MARGIN = 0.075

Row = list[Line]


def take_furniture(pages: list[Page], body: Body) -> list[list[Line]]:
    """Remove the furniture from the pages, and return it page by page."""
    edges = [(number, row) for number, page in enumerate(pages) for row in _edge_rows(page, body)]
    places: dict[tuple[str, int], set[int]] = defaultdict(set)
    for number, row in edges:
        for sign in _signs(row, number):
            for shift in (-1, 0, 1):
                places[sign, round(row[0].y / 6) + shift].add(number)
    furniture: list[list[Line]] = [[] for _ in pages]
    for number, row in edges:
        recurs = any(
            len(places[sign, round(row[0].y / 6)]) > 1 + (len(pages) > 20) for sign in _signs(row, number)
        )
        if recurs or _is_plainly_furniture(row, pages[number], number, body):
            furniture[number] += row
    for page, taken in zip(pages, furniture, strict=True):
        page.lines = [line for line in page.lines if line not in taken]
    return furniture


def _edge_rows(page: Page, body: Body) -> Iterator[Row]:
    """The outermost rows at the top and the bottom that a gap parts from the text."""
    rows: list[Row] = []
    for line in sorted(page.lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < 0.5 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    half = (len(rows) + 1) // 2
    for inward in (rows, rows[::-1]):
        parted = [
            count
            for count in range(1, min(_MOST_ROWS, half, len(rows) - 1) + 1)
            if abs(inward[count][0].y - inward[count - 1][0].y)
            > min(1.25 * body.leading(body.size), 2.2 * body.size)
            or _PAGE_NUMBER.fullmatch(_text(inward[count - 1]))
        ]
        for row in inward[: max(parted, default=0)]:
            depth = row[0].y / page.height if inward is rows else 1 - row[0].y / page.height
            is_number = row is inward[0] and _PAGE_NUMBER.fullmatch(_text(row))
            if (
                depth < (2 * _MARGIN if is_number else _MARGIN)
                and min(line.size for line in row) < 1.3 * body.size
            ):
                yield row


def _text(row: Row) -> str:
    return " ".join(line.text for line in sorted(row, key=lambda line: line.left))


def _signs(row: Row, page_number: int) -> list[str]:
    """What a row has in common with its like on other pages: its words, or a number that counts pages."""
    text = _text(row)
    if wording.is_caption(text) or row[0].marked:
        return []
    words = re.sub(r"[\W\d_]+", "", text.lower())
    ends = re.findall(r"^\W*(\d{1,5})\b(?![.,]\d)|\b(\d{1,5})\W*$", text)
    numbers = [int(first or last) for first, last in ends] + [
        int(line.text) for line in row if re.fullmatch(r"\d{1,5}", line.text)
    ]
    return [f"{words} {round(row[0].size)}"] * (len(words) > 2) + [
        str(number - page_number) for number in numbers
    ]


def _is_plainly_furniture(row: Row, page: Page, number: int, body: Body) -> bool:
    """A document of one or two pages has nothing that recurs."""
    text = _text(row)
    is_outermost = all(line.y >= row[0].y for line in page.lines) or all(
        line.y <= row[-1].y for line in page.lines
    )
    if is_outermost and _PAGE_NUMBER.fullmatch(text):
        return True
    is_outside = not _OUTER_MARGIN < row[0].y / page.height < 1 - _OUTER_MARGIN
    is_small = max(line.size for line in row) < 0.95 * body.size
    is_numbered = any(re.fullmatch(rf"(?i)(?:page )?{number + 1}(?: of \d+)?", line.text) for line in row[1:])
    is_note = (
        row[0].marked
        or wording.is_caption(text)
        or (wording.ends_sentence(text) and row[0].y > page.height / 2)
    )
    return is_outermost and (is_numbered or (is_outside and is_small and not is_note))
