"""Who judged how much, on which documents, and how long it took."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.study.selection import Selection


class Spread(NamedTuple):
    """All None where there is nothing to describe."""

    mean: float | None = None
    median: float | None = None
    min: float | None = None
    max: float | None = None

    @classmethod
    def of(cls, values: pd.Series) -> "Spread":
        statistics = (values.mean(), values.median(), values.min(), values.max())
        return cls(*map(float, statistics)) if len(values) else cls()


class Effort(NamedTuple):
    judges: int  # with counted verdicts
    signed_up: int
    excluded: int
    withdrawn: int
    documents: int
    reviews: int
    words: Spread
    seconds: Spread  # a review of the first round
    total_seconds: float
    runs_per_judge: Spread


def effort(selection: Selection) -> Effort:
    judges, reviews = selection.data.judges, selection.reviews
    seconds = reviews["active_seconds"][reviews["active_seconds"] > 0]  # zero: nothing was recorded
    return Effort(
        judges=reviews["judge"].nunique(),
        signed_up=len(judges),
        excluded=int(judges["excluded"].sum()),
        withdrawn=int(judges["withdrawn"].sum()),
        documents=len(selection.documents),
        reviews=len(reviews),
        words=Spread.of(selection.documents["words"]),
        seconds=Spread.of(seconds[selection.first_round[seconds.index]]),
        total_seconds=float(seconds.sum()),
        runs_per_judge=Spread.of(reviews["judge"].value_counts()),
    )


def judges_by_runs(selection: Selection) -> dict[int, int]:
    """How many judges reviewed one document, how many two, and so on."""
    runs, judges = np.unique(selection.reviews["judge"].value_counts(), return_counts=True)
    return dict(zip(runs.tolist(), judges.tolist(), strict=True))


def documents_by_length(selection: Selection) -> list[int]:
    segments = selection.segment_of(selection.documents["words"].to_numpy())
    return np.bincount(segments, minlength=len(selection.data.protocol.segment_labels)).tolist()


def list_sizes(selection: Selection) -> pd.DataFrame:
    """The runs on the selected documents, with each document's `words` and length `segment`.

    The authors' keywords are no extractor's list, and are left out unless the filters choose them.
    """
    runs = selection.data.runs
    runs = runs[runs["document"].isin(selection.documents.index)]
    chosen = selection.data.protocol.systems if selection.extractor is None else [selection.extractor]
    runs = runs[runs["extractor"].isin(chosen)]
    words = selection.data.documents["words"].to_numpy()[runs["document"].to_numpy()]
    return runs.assign(words=words, segment=selection.segment_of(words))
