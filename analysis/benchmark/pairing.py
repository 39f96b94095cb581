"""Pair a table of predictions with a dataset's documents, or say why the score would mislead."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from statistics import median

from more_itertools import all_unique

from analysis.benchmark.datasets import DatasetError
from analysis.benchmark.predictions import Predictions, PredictionsTable
from analysis.benchmark.survey import Survey
from analysis.wording import counted

_LONG_PHRASE_WORDS = 5


def paired(table: PredictionsTable, gold: Survey) -> PredictionsTable:
    """The lists under the dataset's own ids. `gold` is of the whole split, also where a sample is scored."""
    if not table.lists:
        return table
    table = replace(table, remarks=[*gold.remarks, *table.remarks])
    if not table.has_ids and (lists := _by_text(table, gold)):
        return replace(table, lists=lists)
    if not table.has_ids:
        remark = 'The predictions have no "id" column, so they were taken in the order of the dataset.'
        return replace(table, lists=_in_order(table, gold.ids), remarks=[*table.remarks, remark])
    table = replace(table, lists=_with_leading_zeros(table.lists, gold.ids))
    if table.lists.keys().isdisjoint(gold.ids):
        return _by_other_ids(table, gold)
    _require_same_start(table, gold.ids)
    return table


def doubts(name: str, lists: Predictions, scores_zero: bool) -> list[str]:
    """Signs that the phrases were not told apart. Where that explains a score of zero, it is refused."""
    if not (filled := [phrases for phrases in lists.values() if phrases]):
        return []
    example = f"“{filled[0][0][:80]}”"
    lengths = [len(re.findall(r"\w+", phrases[0])) for phrases in filled]
    if max(map(len, filled)) == 1 and (max if scores_zero else median)(lengths) >= _LONG_PHRASE_WORDS:
        fault = f"list is one long string, such as {example}. Give lists, or put semicolons between phrases."
        if scores_zero:
            raise DatasetError(f"{name} scores zero because every {fault}")
        return [f"Every {fault}"]
    return [f"No phrase matches the gold. The first is {example}."] * scores_zero


def _by_text(table: PredictionsTable, gold: Survey) -> Predictions | None:
    """KPEval's files repeat each text, so their lines may come in any order. Copies are taken in turn."""
    waiting: dict[int, list[str]] = {}
    for key, id in zip(gold.texts, gold.ids, strict=False):
        waiting.setdefault(key, []).append(id)
    ids = [waiting[key].pop(0) for key in table.texts if waiting.get(key)]
    if len(ids) == len(table.lists):
        return dict(zip(ids, table.lists.values(), strict=True))
    if any(key in waiting and key != own for key, own in zip(table.texts, gold.texts, strict=False)):
        raise DatasetError(
            f"{table.source} has texts that the gold lacks, and the others in another order. "
            'Give both files an "id".'
        )
    return None


def _in_order(table: PredictionsTable, ids: Sequence[str]) -> Predictions:
    lists = list(table.lists.values())
    while len(lists) > len(ids) and not lists[-1]:
        lists.pop()
    if len(lists) != len(ids):
        fault = f"it has {counted(len(lists), 'list')} for {counted(len(ids), 'document')}"
    elif list(ids) != (numbers := _numbers(1, ids)) and set(ids) == set(numbers):
        fault = "its first list may be for the document with the id 1, or for the first in the gold"
    elif _start_with_ids(lists, set(ids)):
        fault = "its lines start with ids, so it needs a header"
    else:
        return dict(zip(ids, lists, strict=True))
    raise DatasetError(f'{table.source} has no "id" column, and {fault}. Give it "id" and "predictions".')


def _start_with_ids(lists: list[list[str]], ids: set[str]) -> bool:
    return sum(re.split(r"[\s,:]", phrases[0])[0] in ids for phrases in lists if phrases) > len(lists) / 2


def _with_leading_zeros(lists: Predictions, ids: Sequence[str]) -> Predictions:
    """pandas and Excel turn "007" into 7."""
    padded = {id.lstrip("0") or "0": id for id in ids if id.isdecimal()}
    is_clear = len(padded) == sum(map(str.isdecimal, ids)) and all_unique(padded.get(id, id) for id in lists)
    return {padded.get(id, id): phrases for id, phrases in lists.items()} if is_clear else lists


def _by_other_ids(table: PredictionsTable, gold: Survey) -> PredictionsTable:
    for source, ids in gold.other_ids.items():
        if table.lists.keys() <= ids.keys():
            remark = f"The predictions' ids were matched with {source} of the dataset."
            lists = {ids[other]: phrases for other, phrases in table.lists.items()}
            return replace(table, lists=lists, remarks=[*table.remarks, remark])
    theirs, ours = (", ".join(f'"{id[:40]}"' for id in islice(ids, 3)) for ids in (table.lists, gold.ids))
    raise DatasetError(
        " ".join([
            f"The predictions in {table.source} match no document: their ids are such as {theirs},",
            f"and the gold's such as {ours}.", *table.remarks, "Use the same ids in both.",
        ])
    )  # fmt: skip


def _require_same_start(table: PredictionsTable, ids: Sequence[str]) -> None:
    for theirs, ours in ((0, 1), (1, 0)):
        if table.lists.keys() == set(_numbers(theirs, ids)) and set(ids) == set(_numbers(ours, ids)):
            raise DatasetError(
                f"The ids in {table.source} count from {theirs} and the gold's from {ours}, so each list "
                'would meet the wrong document. Give both files the same "id" column.'
            )


def _numbers(start: int, ids: Sequence[str]) -> list[str]:
    return [str(start + position) for position in range(len(ids))]
