"""Predictions with a row for each phrase, in the order of their ranks, their scores or their rows."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import groupby, pairwise

from more_itertools import all_unique, map_reduce

from analysis.benchmark.datasets import DatasetError, columns, fields
from analysis.benchmark.datasets.lists import Lists, is_list
from analysis.benchmark.datasets.table import Row

_ByDocument = dict[str, list[Row]]


def fits(rows: list[Row], column: str, reader: Lists) -> bool:
    """Whether rows that repeat an id hold a phrase each, and not a list that was given twice."""
    is_ordered = columns.named(tuple(rows[0].cells), (*columns.RANK, *columns.SCORE))
    lists = sum(is_list(row.cells.get(column)) for row in rows)  # a model may return a phrase with a ";"
    return bool(is_ordered and lists < len(rows) / 2) or reader.hold_one_phrase_each


def read(
    rows: list[Row], documents: list[str], column: str, remark: Callable[[str], None]
) -> dict[str, list[str]]:
    phrases = {row.number: _phrase(row, column) for row in rows}
    filled = ((document, row) for document, row in zip(documents, rows, strict=True) if phrases[row.number])
    own: _ByDocument = map_reduce(filled, lambda pair: pair[0], lambda pair: pair[1])
    names = tuple(rows[0].cells)
    if ranks := columns.named(names, columns.RANK):
        own = {document: _by_rank(each, ranks[0]) for document, each in own.items()}
    elif scores := columns.named(names, columns.SCORE):
        own = _by_score(own, scores[0], remark)
    return {
        document: [phrases[row.number] for row in own.get(document, [])]
        for document in dict.fromkeys(documents)
    }


def _by_rank(rows: list[Row], column: str) -> list[Row]:
    """Neighbours may tie. A rank that comes back later starts a second list."""
    ranks = [_number(row, column) for row in rows]
    if not all_unique(rank for rank, _ in groupby(ranks)):
        raise DatasetError(
            f"{rows[-1].place}: this document has the same rank twice. Give each model its own file."
        )
    return sorted(rows, key=lambda row: _number(row, column))


def _by_score(own: _ByDocument, column: str, remark: Callable[[str], None]) -> _ByDocument:
    steps = [step for rows in own.values() for step in _steps(_number(row, column) for row in rows)]
    if all(step <= 0 for step in steps):
        return own
    if all(step >= 0 for step in steps):  # as YAKE's do, whose lowest is its best
        place = next(iter(own.values()))[0].place
        raise DatasetError(
            f'{place}: the scores rise down each list, so the best phrase may be first or last. Add a "rank" '
            f'column, or remove "{column}" to keep the order of the rows.'
        )
    remark(f'The rows are in no order and have no "rank", so the highest "{column}" was taken as the best.')
    return {name: sorted(rows, key=lambda row: -_number(row, column)) for name, rows in own.items()}


def _steps(numbers: Iterable[float]) -> list[float]:
    return [after - before for before, after in pairwise(numbers)]


def _phrase(row: Row, column: str) -> str:
    cell = row.cells.get(column)
    with fields.reported_at(row.place):
        return "".join(fields.phrases([str(cell) if isinstance(cell, int) else cell or ""], column))


def _number(row: Row, column: str) -> float:
    cell = row.cells.get(column)
    with suppress(ValueError):
        if not math.isnan(number := float(str(cell).replace(",", "."))):
            return number
    raise DatasetError(f'{row.place}: "{column}" is “{str(cell)[:20]}”. Give a number.')
