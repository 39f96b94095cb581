"""Rows from JSON, JSON Lines and Python's own values, in the shapes that people and pandas give them."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from functools import lru_cache, partial
from itertools import islice
from numbers import Real
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets import files
from analysis.benchmark.datasets.record import DatasetError
from analysis.benchmark.datasets.table.row import INDEX, PHRASES, Known, Row, column_name

MAX_CHARACTERS = 500_000_000  # of a file that is not JSON Lines, and so is read whole

_SPACE = re.compile(r"[\s\ufeff]*")
_name = lru_cache(maxsize=1024)(column_name)


def reader(path: Path, known: Known) -> Callable[[], Iterator[Row]]:
    if _has_a_record_a_line(path, known):
        return partial(_lines, path)
    values = list(_values(path))
    if len(values) == 1:
        records = _records(values[0], known)
    else:
        records = [record for value in values for record in _one_of_many(value, known)]
    return list(_numbered(records, str(path))).__iter__


def in_memory(content: Any, name: str, known: Known) -> Iterator[Row]:
    if hasattr(content, "columns") and hasattr(content, "reset_index"):  # a DataFrame
        index = [column_name(level or INDEX) for level in content.index.names]
        names = [*index, *content.columns]
        rows = content.reset_index(names=index, allow_duplicates=True).itertuples(index=False, name=None)
        return _numbered((dict(zip(names, map(_plain, row), strict=True)) for row in rows), name)
    if hasattr(content, "reset_index"):  # a Series
        return in_memory(content.to_frame(PHRASES), name, known)
    if not isinstance(content := _plain(content), list | dict):
        raise DatasetError(f"{name} must be a path, a DataFrame, a dictionary or a list.")
    return _numbered(_records(content, known), name)


def _plain(value: Any) -> Any:
    """As JSON would hold it. A missing value is an empty cell."""
    if isinstance(value, str):
        return str(value)
    if isinstance(text := getattr(value, "text", None), str):  # a Keyphrase, or a span of spaCy's
        return text
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {_plain(key): _plain(each) for key, each in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, set | frozenset | bytes):
        return list(map(_plain, value))
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else value


def _has_a_record_a_line(path: Path, known: Known) -> bool:
    with closing(files.lines(path)) as lines:
        head = list(islice(filter(str.strip, lines), 2))
    with suppress(ValueError):
        return len(head) == 2 and is_record(files.json_object(head[0]), known)
    return False


def _lines(path: Path) -> Iterator[Row]:
    for number, line in enumerate(files.lines(path), start=1):
        if line.strip():
            try:
                yield Row(number, f"{path}, line {number}", _cells(files.json_object(line)))
            except ValueError as error:
                yield Row(number, f"{path}, line {number}", {}, str(error))


def _values(path: Path) -> Iterator[Any]:
    """One JSON value, or several in a row as jq prints them."""
    lines, size = [], 0
    for line in files.lines(path):
        lines.append(line)
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise DatasetError(f"{path} is too large to read whole. Put one record on a line.")
    text, end, decoder = "".join(lines), 0, json.JSONDecoder(object_pairs_hook=_without_repeats)
    while (start := _SPACE.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise DatasetError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from error
        except (ValueError, RecursionError) as error:
            raise DatasetError(f"{path}: {error}") from error
        yield value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f'the key "{key}" is used twice in one object. Keep one.')
    return found


def _one_of_many(value: Any, known: Known) -> list[Any]:
    return _records(value, known) if isinstance(value, dict) else [value]


def _records(value: Any, known: Known) -> list[Any]:
    """Besides a list of records: one under a heading, pandas's orients, and a dictionary by id."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and _all_are(list, value.get("data")):
        labels = value.get("index") or range(len(value["data"]))
        rows = zip(labels, value["data"], strict=False)
        return [{INDEX: label} | dict(zip(value["columns"], row, strict=False)) for label, row in rows]
    inner = [each for each in value.values() if _all_are(dict, each) and _has_id(each[0])]
    if len(inner) == 1 and not _has_id(value):
        return inner[0]
    if not is_record(value, known):
        return [
            {INDEX: key} | each if is_record(each, known) else {"id": key, PHRASES: each}
            for key, each in value.items()
        ]
    return _by_column(value) or [value]


def _by_column(columns: dict[Any, Any]) -> list[dict[Any, Any]]:
    """A column as {index: cell}, or as a list."""
    contents = list(columns.values())
    if _all_are(dict, contents):
        labels = dict.fromkeys(label for cells in contents for label in cells)
        return [{INDEX: key} | {name: cells.get(key) for name, cells in columns.items()} for key in labels]
    if len(contents) > 1 and _all_are(list, contents) and len(set(map(len, contents))) == 1:
        return [dict(zip(columns, row, strict=True)) for row in zip(*contents, strict=True)]
    return []


def is_record(value: Any, known: Known) -> bool:
    """Phrases with their scores are none, and nor are lists by id, though a key of either may be "text"."""
    if not isinstance(value, Mapping) or all(isinstance(each, Real) for each in value.values()):
        return False
    count = sum(bool(known(_name(key))) for key in value)
    are_lists = all(isinstance(each, list | dict) for each in value.values())
    return count > 0 and (_has_id(value) or not are_lists or count >= len(value) / 2)


def _has_id(record: Mapping[Any, Any]) -> bool:
    return any(re.fullmatch(r"(.*[_ ]|doc)?id", _name(key)) for key in record)


def _all_are(kind: type, values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(value, kind) for value in values)


def _numbered(records: Iterable[Any], source: str) -> Iterator[Row]:
    for number, record in enumerate(records, start=1):
        cells = _cells(record) if isinstance(record, dict) else {PHRASES: record}
        yield Row(number, f"{source}, record {number}", cells)


def _cells(record: dict[Any, Any]) -> dict[str, Any]:
    return {_name(key): value for key, value in record.items()}
