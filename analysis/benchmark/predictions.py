"""Predictions files: `{"id", "predictions": [...]}` a line with the best phrase first, or the same as CSV."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets import fields, files, spreadsheet
from analysis.benchmark.datasets.record import DatasetError

Predictions = dict[str, list[str]]


def read(path: Path) -> Predictions:
    if not path.is_file():
        raise DatasetError(f"There is no predictions file at {path}. Give the path of a JSON Lines file.")
    predictions: Predictions = {}
    for number, row in (
        _csv_rows(path) if files.suffix(path) in (".csv", ".tsv") else files.json_objects(path)
    ):
        with fields.reported_at(f"{path}, line {number}"):
            if "id" not in row or "predictions" not in row:
                raise ValueError('each record needs "id" and "predictions", a list of phrases.')
            document = fields.identifier(row["id"])
            if document in predictions:
                raise ValueError(f'the id "{document}" is used twice. Give each document one record.')
            predictions[document] = _phrases(row["predictions"])
    return predictions


def line(document: str, phrases: list[str]) -> str:
    return json.dumps({"id": document, "predictions": phrases}, ensure_ascii=False) + "\n"


def _csv_rows(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    by_comma = spreadsheet.lists_use_commas(path, "predictions")
    for number, row in spreadsheet.rows(path, "predictions"):
        with fields.reported_at(f"{path}, line {number}"):
            listed = {
                name: spreadsheet.listed(row[name], by_comma, name) for name in row.keys() & {"predictions"}
            }
        yield number, row | listed


def _phrases(value: Any) -> list[str]:
    return fields.phrases(list(map(_phrase, value)) if isinstance(value, list) else value, "predictions")


def _phrase(entry: Any) -> Any:
    """Toolkits often give a phrase with its score."""
    match entry:
        case [str(phrase), int() | float()] | {"phrase": str(phrase)}:
            return phrase
    return entry
