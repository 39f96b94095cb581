"""From what a caller has at hand to what the benchmark's runner takes."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.benchmark.datasets import InMemory, Source, columns, is_table
from analysis.benchmark.datasets.table.objects import is_record
from analysis.benchmark.evaluation import Settings, cutoffs_with
from analysis.benchmark.runner import Options
from extractor.errors import KeyjuryError
from extractor.functions import Model, name_of


def options(
    kind: str | None,
    baselines: Sequence[Model],
    k: Sequence[int],
    top: int | None,
    sample: int | None,
    seed: int,
    protocol: str,
    encoder: str | PathLike[str] | None,
    language: str | None,
    jobs: int = 1,
) -> Options:
    cutoffs = _as_list(k)
    for name, value in [("top", top), ("sample", sample), ("jobs", jobs), *(("k", each) for each in cutoffs)]:
        if value is not None and not (isinstance(value, Integral) and int(value) >= 1):
            raise KeyjuryError(f"`{name}` must be a whole number from 1, not {value!r}.")
    settings = Settings(
        cutoffs_with(cutoffs), top=top, protocol=str(protocol).lower(), encoder=str(encoder or "")
    )
    return Options(kind, settings, list(map(name_of, _as_list(baselines))), sample, seed, language)


def source(data: Any, name: str) -> Source:
    return Path(data).expanduser() if isinstance(data, str | PathLike) else InMemory(name, data)


def datasets(data: Any) -> list[Source]:
    return [source(each, "dataset") for each in (data if _are(data, str, PathLike, pd.DataFrame) else [data])]


def models(given: Any) -> Sequence[Model] | Mapping[str, Model]:
    chosen = (
        {str(name): each for name, each in given.items()} if isinstance(given, Mapping) else _as_list(given)
    )
    if not chosen:
        raise KeyjuryError('Give at least one model, such as "tfidf" or a function.')
    return chosen


def systems(given: Any) -> Sequence[Source] | Mapping[str, Source]:
    """One table of predictions, or several in a list or by name."""
    if isinstance(given, Mapping) and given and all(map(_is_a_table, given.values())):
        if not (all(isinstance(each, Mapping) for each in given.values()) and "id" in given):  # by column
            return {str(name): source(each, str(name)) for name, each in given.items()}
    elif isinstance(given, list | tuple) and given and all(map(_is_a_table, given)):
        return [source(each, "predictions") for each in given]
    return [source(given, "predictions")]


def _is_a_table(value: Any) -> bool:
    """As against one document's phrases, which may be a string, their scores, or a record."""
    if isinstance(value, str):
        return is_table(Path(value)) or value.endswith(".txt")
    if isinstance(value, Mapping):
        has_scores = any(isinstance(each, Real) for each in value.values())
        return bool(value) and not has_scores and not is_record(value, columns.is_known)
    return isinstance(value, PathLike | pd.DataFrame)


def _are(values: Any, *kinds: type) -> bool:
    return isinstance(values, list | tuple) and bool(values) and all(isinstance(v, kinds) for v in values)


def _as_list(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
