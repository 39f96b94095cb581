"""Released names for reading CSV files; `table`, `lists` and `documents` do the work."""

from collections.abc import Iterator
from pathlib import Path

from analysis.benchmark.datasets import columns, fields, lists
from analysis.benchmark.datasets.jsonl import read
from analysis.benchmark.datasets.table import Table

__all__ = ["Row", "listed", "lists_use_commas", "read", "rows"]

Row = dict[str, str]


def rows(path: Path, *known: str) -> Iterator[tuple[int, Row]]:
    table = Table(path, lambda name: name in known or columns.kind_in_name(name), ",".join(known))
    return ((row.number, row.cells) for row in table)


def lists_use_commas(path: Path, *known: str) -> bool:
    return not any(
        lists.SEPARATORS.search(cell.strip())
        for _, row in rows(path, *known)
        for name, cell in row.items()
        if columns.kind_in_name(name) or name == "predictions"
    )


def listed(cell: str, by_comma: bool, column: str) -> list[str]:
    value, separator = lists.value_of(cell, column), lists.COMMA if by_comma else lists.SEPARATORS
    return fields.phrases(lists.split(value, separator) if isinstance(value, str) else value, column)
