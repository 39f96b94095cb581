"""The one reader of tables: CSV, TSV, Excel, JSON, JSON Lines, and what Python holds in memory."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets import files
from analysis.benchmark.datasets.record import DatasetError
from analysis.benchmark.datasets.table import excel, grids, objects
from analysis.benchmark.datasets.table.row import Known, Row

__all__ = ["SUFFIXES", "InMemory", "Row", "Source", "Table"]

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
SUFFIXES = (*_JSON_SUFFIXES, ".csv", ".tsv", ".xlsx", ".xls")  # a ".txt" may be a table or a document
_JSON_START = re.compile(r'\s*[\[{][\s\[\]{,]*"')


@dataclass(frozen=True)
class InMemory:
    """A DataFrame, a dictionary or a list, with what messages call it."""

    name: str
    content: Any

    def __str__(self) -> str:
        return self.name


Source = Path | InMemory


@dataclass
class Table:
    """Walks its rows anew on every pass. The header is the first row that names `known` columns."""

    source: Source
    known: Known
    example: str  # of a header, for the message that there is none
    bare_lines: bool = False  # whether a text file without a header is a list of phrases a line

    def __iter__(self) -> Iterator[Row]:
        for row in self.all_rows():
            if row.fault:
                raise DatasetError(f"{row.place}: {row.fault}")
            yield row

    def keep_rows(self) -> list[Row]:
        """Read all rows now; later passes walk these."""
        rows = list(self)
        self.all_rows = rows.__iter__
        return rows

    def sound_rows(self) -> Iterator[Row]:
        return (row for row in self.all_rows() if not row.fault)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Those of the first row: in JSON, later rows may have others."""
        return next((tuple(row.cells) for row in self.sound_rows()), ())

    @cached_property
    def is_grid(self) -> bool:
        """Whether its cells are all text, as a spreadsheet's are."""
        if isinstance(self.source, InMemory):
            return False
        if excel.is_workbook(self.source):
            return True
        if files.suffix(self.source) in _JSON_SUFFIXES:
            return False
        with closing(files.lines(self.source, "cp1252")) as lines:
            return not _JSON_START.match("".join(islice(filter(str.strip, lines), 5)))

    @cached_property
    def all_rows(self) -> Callable[[], Iterator[Row]]:
        """Gives the rows with a fault too, for a reader that can go on without them."""
        if isinstance(self.source, InMemory):
            return list(objects.in_memory(self.source.content, self.source.name, self.known)).__iter__
        if not self.is_grid:
            return objects.reader(self.source, self.known)
        no_header = f'no header was found. Name the columns, such as "{self.example}".'
        if excel.is_workbook(self.source):
            return excel.read(self.source, self.known, no_header).__iter__
        return partial(grids.delimited, self.source, self.known, no_header, self.bare_lines)
