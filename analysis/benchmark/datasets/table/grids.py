"""Rows of cells under a header: any common delimiter or encoding, perhaps with a title above."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from more_itertools import spy

from analysis.benchmark.datasets import files
from analysis.benchmark.datasets.record import DatasetError
from analysis.benchmark.datasets.table.row import INDEX, PHRASES, Known, Row, column_name

Cells = tuple[int, list[str]]  # with the number of the line that they start on

HEADER_LINES = 20

_ONE_COLUMN = "\x1f"
_DIALECTS: list[dict[str, Any]] = [
    *({"delimiter": delimiter, "skipinitialspace": True} for delimiter in ",;\t|" + _ONE_COLUMN),
    {"delimiter": " ", "escapechar": "\\"},  # R's write.table, which quotes its header
]


def delimited(path: Path, known: Known, no_header: str, bare_lines: bool) -> Iterator[Row]:
    csv.field_size_limit(files.MAX_LINE_CHARACTERS)
    head, lines = spy(files.lines(path, "cp1252"), HEADER_LINES)
    readings = [
        (above, dialect, next(csv.reader([line], **dialect), []))
        for above, line in enumerate(head)
        for dialect in _DIALECTS
        if dialect["delimiter"] != " " or line.startswith('"')
    ]
    if (found := find_header([cells for *_, cells in readings], known)) is not None:
        above, dialect, _ = readings[found]
        cells = _parsed(islice(lines, above, None), above, dialect, path)
        return under_header(cells, f"{path}, line", known, row_names=dialect["delimiter"] in " \t")
    if not bare_lines or files.suffix(path) in (".csv", ".tsv"):
        raise DatasetError(f"{path}, line 1: {no_header}")
    return (Row(number, f"{path}, line {number}", {PHRASES: line}) for number, line in enumerate(lines, 1))


def find_header(rows: Sequence[Sequence[str]], known: Known) -> int | None:
    """The first row with two known names, or else with one: a title may hold one by chance."""
    with_one = None
    for position, cells in enumerate(rows):
        if (count := known_names(cells, known)) > 1:
            return position
        if count and with_one is None:
            with_one = position
    return with_one


def known_names(cells: Sequence[str], known: Known) -> int:
    return sum(bool(known(column_name(cell))) for cell in cells)


def under_header(rows: Iterator[Cells], place: str, known: Known, row_names: bool = False) -> Iterator[Row]:
    """The first of `rows` is the header. With `row_names`, R may have left their column out of it."""
    number, cells = next(rows)
    header = names = list(map(column_name, cells))
    if repeated := [name for name in header if name and header.count(name) > 1 and known(name)]:
        raise DatasetError(f'{place} {number}: two columns are called "{repeated[0]}". Rename one.')
    filled = ((number, cells) for number, cells in rows if any(map(str.strip, cells)))
    for count, (number, cells) in enumerate(filled):
        if row_names and not count and cells[0].isdecimal() and len(cells) == len(names) + 1 and cells[-1]:
            header = [INDEX, *names]
        if len(cells) != len(names) or any(map(_differs, cells, names)):  # joined files repeat their header
            yield _row(number, f"{place} {number}", header, cells)


def _differs(cell: str, name: str) -> bool:
    return column_name(cell) != name


def _row(number: int, place: str, header: list[str], cells: list[str]) -> Row:
    """Only numbered columns, as in "phrase 1, phrase 2", may be left off the end."""
    lacking = [name for name in header[len(cells) :] if name and not name[-1].isdecimal()]
    if lacking or any(map(str.strip, cells[len(header) :])):
        fault = (
            f"the row has {len(cells)} cells and the header {len(header)}. "
            "Check the header, and the quotes around cells that hold the delimiter."
        )
        return Row(number, place, {}, fault)
    named = enumerate(zip(header, [*cells, *[""] * len(header)], strict=False))
    return Row(number, place, {name: cell for position, (name, cell) in named if name or not position})


def _parsed(lines: Iterable[str], above: int, dialect: dict[str, Any], path: Path) -> Iterator[Cells]:
    reader = csv.reader(lines, strict=True, **dialect)
    number = above + 1
    try:
        for cells in reader:
            yield number, cells
            number = above + reader.line_num + 1
    except csv.Error as error:
        raise DatasetError(f"{path}, line {number}: {error}. Check the quotes around its cells.") from error
