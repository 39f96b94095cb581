"""The one sheet of an Excel workbook that holds the table."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from more_itertools import rstrip

from analysis.archives import MAX_RATIO
from analysis.benchmark.datasets.record import DatasetError
from analysis.benchmark.datasets.table import grids
from analysis.benchmark.datasets.table.row import Known, Row
from analysis.wording import listed

MAX_UNPACKED_BYTES = 2**30
MAX_CELLS = 20_000_000
_MAX_ROWS = 2**20  # Excel's own
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_Sheets = Iterator[tuple[str, Iterable[Sequence[Any]]]]


def is_workbook(path: Path) -> bool:
    return _signature(path) in (_ZIP, _OLE)


def read(path: Path, known: Known, no_header: str) -> list[Row]:
    tables = {}
    for name, rows in _sheets(path).items():
        above = grids.find_header([cells for _, cells in rows[: grids.HEADER_LINES]], known)
        if above is not None:
            tables[name] = rows[above:]
    if not tables:
        raise DatasetError(f"{path}: {no_header}")
    if len(tables) > 1:  # a sheet of notes may mention a column
        tables = {name: rows for name, rows in tables.items() if _is_table(rows, known)} or tables
    if len(tables) > 1:
        sheets = listed(f"“{name}”" for name in tables)
        raise DatasetError(f"{path} has a table on the sheets {sheets}. Save the right one as its own file.")
    [rows] = tables.values()
    width = len(rows[0][1])
    padded = ((number, cells + [""] * (width - len(cells))) for number, cells in rows)
    return list(grids.under_header(padded, f"{path}, row", known))


def _is_table(rows: list[grids.Cells], known: Known) -> bool:
    return len(rows) > 1 and grids.known_names(rows[0][1], known) > 1


def _sheets(path: Path) -> dict[str, list[grids.Cells]]:
    """The rows of the visible sheets that are not empty."""
    sheets: dict[str, list[grids.Cells]] = {}
    room = MAX_CELLS
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that openpyxl drops
            for name, rows in _xlsx(path) if _signature(path) == _ZIP else _xls(path):
                for number, values in enumerate(islice(rows, _MAX_ROWS), start=1):
                    if (room := room - len(values)) < 0:
                        raise DatasetError(f"{path} has more than {MAX_CELLS:,} cells. Save it as CSV.")
                    if cells := list(rstrip(map(_text, values), lambda cell: not cell)):
                        sheets.setdefault(name, []).append((number, cells))
    except DatasetError:
        raise
    except Exception as error:  # neither library has one type of error for a damaged file
        raise DatasetError(
            f"{path} is not an Excel workbook, or is damaged or has a password. Save it as .xlsx or CSV."
        ) from error
    return sheets


def _xlsx(path: Path) -> _Sheets:
    import openpyxl

    with zipfile.ZipFile(path) as archive:
        unpacked = sum(entry.file_size for entry in archive.infolist())
    if unpacked > min(MAX_UNPACKED_BYTES, max(MAX_RATIO * path.stat().st_size, 2**24)):
        raise DatasetError(f"{path} would unpack to {unpacked // 2**20:,} MB. Save it as CSV.")
    with path.open("rb") as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state a wrong size
                yield sheet.title, sheet.iter_rows(values_only=True)


def _xls(path: Path) -> _Sheets:
    import xlrd

    book = xlrd.open_workbook(file_contents=path.read_bytes(), ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        if not sheet.visibility:
            yield sheet.name, map(sheet.row_values, range(sheet.nrows))


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).replace("_x000D_", "")  # how Excel keeps a carriage return


def _signature(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4)
