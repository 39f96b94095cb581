"""CSV files as spreadsheets save them: any common delimiter or encoding, perhaps a title above the header."""

import ast
import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from analysis.benchmark.datasets import fields, files
from analysis.benchmark.datasets.record import UNNAMED_KIND, DatasetError, Gold, Record

Row = dict[str, str]

_DELIMITERS = ",;\t|"
_HEADER_LINES = 20
_GOLD_COLUMNS = ("keyphrases", "keywords", "keyword", "gold")
_KIND_COLUMN = re.compile(r"keyphrases[ _:.](.+)")
_SEPARATORS = re.compile(r"[;|\n]")
_TRUE, _FALSE = {"true", "yes", "1"}, {"false", "no", "0", ""}


def read(path: Path) -> Iterator[Record]:
    """A row a document: `text` and `keyphrases`, or a `keyphrases_KIND` column for each kind of gold."""
    by_comma = lists_use_commas(path, "text", "abstract")
    for count, (number, row) in enumerate(rows(path, "text", "abstract", *_GOLD_COLUMNS), start=1):
        place = f"{path}, line {number}"
        with fields.reported_at(place):
            record = _record(row, count, place, by_comma)
        yield record


def rows(path: Path, *known: str) -> Iterator[tuple[int, Row]]:
    """Stream (line number, row) from under the first line that names one of the `known` columns."""
    csv.field_size_limit(files.MAX_LINE_CHARACTERS)
    above, delimiter = _find_header(path, known)
    reader = csv.reader(islice(files.lines(path, "cp1252"), above, None), delimiter=delimiter, strict=True)
    number = above + 1
    try:
        header = _names(next(reader))
        if repeated := {name for name in header if name and header.count(name) > 1}:
            raise csv.Error(f'two columns are called "{min(repeated)}"')
        number = above + reader.line_num + 1
        for cells in reader:
            if any(cell.strip() for cell in cells) and _names(cells) != header:
                yield number, _row(header, cells)
            number = above + reader.line_num + 1
    except csv.Error as error:
        raise DatasetError(
            f"{path}, line {number}: {error}. Check the header, and the quotes around cells that hold "
            f"{delimiter!r}."
        ) from error


def lists_use_commas(path: Path, *known: str) -> bool:
    """Commas separate phrases only in a file in which no list has a semicolon, bar or line break."""
    return not any(
        _SEPARATORS.search(cell.strip())
        for _, row in rows(path, *known, *_GOLD_COLUMNS)
        for name, cell in row.items()
        if _kind(name) or name == "predictions"
    )


def listed(cell: str, by_comma: bool, column: str) -> list[str]:
    """The phrases in a cell: with separators between them, or as pandas writes a list."""
    if re.fullmatch(r"\[\s*(['\"].*)?\]", cell.strip(), re.DOTALL):
        try:
            return fields.phrases(ast.literal_eval(cell.strip()), column)
        except (SyntaxError, RecursionError, MemoryError) as error:
            raise ValueError(f'"{column}" holds a broken list. Separate phrases with semicolons.') from error
    return fields.phrases(cell.split(",") if by_comma else _SEPARATORS.split(cell), column)


def _row(header: list[str], cells: list[str]) -> Row:
    if any(header[len(cells) :]) or any(cell.strip() for cell in cells[len(header) :]):
        raise csv.Error(f"the row has {len(cells)} cells and the header {len(header)}")
    return dict(zip(header, cells, strict=False))


def _record(row: Row, count: int, place: str, by_comma: bool) -> Record:
    gold: dict[str, Gold] = {
        kind: tuple((phrase,) for phrase in listed(cell, by_comma, name))
        for name, cell in row.items()
        if (kind := _kind(name))
    }
    if not gold:
        raise ValueError('there is no "keyphrases" column. Add one, with semicolons between the phrases.')
    stemmed = row.get("stemmed", "").strip().lower()
    text = row.get("text", row.get("abstract"))
    return Record(
        id=fields.identifier(row.get("id", count)),
        place=place,
        title=fields.string(row.get("title"), "title"),
        text=None if text is None else fields.string(text, "text"),
        gold=gold,
        stemmed=fields.flag(stemmed in _TRUE if stemmed in _TRUE | _FALSE else stemmed, "stemmed"),
    )


def _kind(column: str) -> str | None:
    if named := _KIND_COLUMN.fullmatch(column):
        return named[1].strip()
    return UNNAMED_KIND if column in _GOLD_COLUMNS else None


def _names(cells: list[str]) -> list[str]:
    return [fields.string(cell, "header").strip().lower() for cell in cells]


def _find_header(path: Path, known: Sequence[str]) -> tuple[int, str]:
    """How many lines stand above the header, and its delimiter."""
    for above, line in enumerate(islice(files.lines(path, "cp1252"), _HEADER_LINES)):
        for delimiter in _DELIMITERS:
            names = [name for name in _names(next(csv.reader([line], delimiter=delimiter), [])) if name]
            if len(names) > 1 and any(name in known or _KIND_COLUMN.fullmatch(name) for name in names):
                return above, delimiter
    raise DatasetError(f'{path}, line 1: no header was found. Name the columns, such as "id,{known[0]},...".')
