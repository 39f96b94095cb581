"""Read predictions: a list of phrases a document, best first, from a table in any of its usual shapes."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from more_itertools import all_unique

from analysis.benchmark import long_form
from analysis.benchmark.datasets import columns, fields, ids, kpeval, lists
from analysis.benchmark.datasets.record import DatasetError
from analysis.benchmark.datasets.table import Row, Source, Table

Predictions = dict[str, list[str]]
_Entries = Callable[[Any, str], Any]  # a cell and its column's name, to what it lists


@dataclass
class PredictionsTable:
    source: Source
    lists: Predictions = field(default_factory=dict)
    has_ids: bool = True  # if not, the lists are numbered from 1 in their order
    is_indexed: bool = False  # its ids are those of an index, which may only number the rows
    remarks: list[str] = field(default_factory=list)  # what had to be assumed
    texts: list[int] = field(default_factory=list)  # a key of each list's document, in KPEval's layout


def read(path: Path, remark: Callable[[str], None] = lambda text: None) -> Predictions:
    """The lists by id. A file without ids is refused, since only a dataset gives its rows an order."""
    found = load(path)
    if found.lists and (not found.has_ids or (found.is_indexed and all(map(str.isdecimal, found.lists)))):
        raise DatasetError(f'{path} has no "id" column. Add one, to say which document each list is for.')
    for text in found.remarks:
        remark(text)
    return found.lists


def load(source: Source) -> PredictionsTable:
    if isinstance(source, Path) and not source.is_file():
        raise DatasetError(f"There is no predictions file at {source}. Give the path of a table.")
    table = Table(source, columns.is_known, "id,predictions", bare_lines=True)
    found = PredictionsTable(source)
    if not (rows := table.keep_rows()):
        return found
    with fields.reported_at(rows[0].place):
        column = _phrase_column(table.columns, found)
    id_column = ids.id_column(table)
    found.has_ids = id_column.name is not None
    found.is_indexed = id_column.name in columns.named(table.columns, columns.ROW_LABEL)
    if found.has_ids and id_column.is_guess:
        found.remarks.append(f"The predictions' ids were taken from {id_column}.")
    documents = list(_documents(rows, id_column.name))
    if repeats := not all_unique(documents):
        _require_one_model(rows, source)
    reader = lists.Lists(lambda: (_cell(row, column) for row in rows), table.is_grid)
    if is_kpeval := kpeval.is_layout(table.columns):
        found.texts = [kpeval.text_key(str(row.cells.get("source"))) for row in rows]
    if column and repeats and long_form.fits(rows, column, reader):
        found.lists = long_form.read(rows, documents, column, found.remarks.append)
    else:
        entries = (lambda cell, _: kpeval.entries(cell)) if is_kpeval else reader.entries
        found.lists = _a_list_a_row(rows, documents, column, entries)
    if not any(found.lists.values()):
        found.remarks.append("Every list of predictions is empty.")
    return found


def line(document: str, phrases: list[str]) -> str:
    return json.dumps({"id": document, "predictions": phrases}, ensure_ascii=False) + "\n"


def _phrase_column(names: tuple[str, ...], found: PredictionsTable) -> str | None:
    """None where each phrase has a column of its own."""
    if column := columns.the_one(names, columns.PREDICTIONS, "predictions"):
        return column
    if column := columns.the_one(names, columns.PHRASES, "predictions"):
        if len(names) - len(columns.named(names, (*columns.ROW_LABEL, *columns.RANK, *columns.SCORE))) > 2:
            found.remarks.append(f'The column "{column}" was read as the predictions.')
        return column
    if len(columns.named(names, columns.NUMBERED_PHRASE)) > 1:
        return None
    raise ValueError(
        f'each record needs "id" and "predictions", a list of phrases. It has: {", ".join(names)[:200]}.'
    )


def _documents(rows: list[Row], id_column: str | None) -> Iterator[str]:
    for number, row in enumerate(rows, start=1):
        with fields.reported_at(row.place):
            yield fields.identifier(number if id_column is None else row.cells.get(id_column))


def _require_one_model(rows: list[Row], source: Source) -> None:
    for column in columns.named(tuple(rows[0].cells), columns.MODEL):
        models = list(dict.fromkeys(str(row.cells.get(column)) for row in rows))
        if len(models) > 1:
            raise DatasetError(
                f'{source} holds the lists of several models, such as "{models[0]}" and "{models[1]}". '
                "Give each its own file."
            )


def _cell(row: Row, column: str | None) -> Any:
    return lists.across(row.cells) if column is None else row.cells.get(column)


def _a_list_a_row(
    rows: list[Row], documents: list[str], column: str | None, entries: _Entries
) -> Predictions:
    found: Predictions = {}
    for row, document in zip(rows, documents, strict=True):
        with fields.reported_at(row.place):
            if column and column not in row.cells:
                raise ValueError(f'each record needs "id" and "{column}", a list of phrases.')
            if document in found:
                raise ValueError(f'the id "{document}" is used twice. Give each document one record.')
            found[document] = _phrases(_cell(row, column), column or "predictions", entries)
    return found


def _phrases(cell: Any, column: str, read: _Entries) -> list[str]:
    entries = read(cell, column)
    if isinstance(entries, set | frozenset):
        raise ValueError(f'"{column}" is a set, which has no order. Give a list, best phrase first.')
    if isinstance(entries, list) and len(entries) == 1 and isinstance(entries[0], list):  # a batch of one
        entries = read(entries[0], column)
    if isinstance(entries, list):  # ake-datasets wraps each phrase in a list of its own
        entries = [each[0] if isinstance(each, list) and len(each) == 1 else each for each in entries]
    return fields.phrases(entries, column)
