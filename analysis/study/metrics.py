"""The metrics of an extractor's list in a study, an entry each. Tables, charts and JSON follow from them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.study.protocol import StudyProtocol
from analysis.study.ranking import DEPTH, ListScores


class StudyMetric(NamedTuple):
    key: str  # in JSON
    label: str
    function: Callable[[ListScores], np.ndarray]  # a score from 0 to 1 a review, NaN where undefined
    name: str = ""  # in a sentence
    meaning: str = ""
    depth: int | None = None  # the last rank that it looks at


def yield_at(k: int) -> StudyMetric:
    meaning = f"the accepted phrases among an extractor’s first {k}, divided by {k} however short its list is"
    function = partial(ListScores.yield_at, k=k)
    return StudyMetric(f"yield_at_{k}", f"Yield@{k}", function, f"yield at {k}", meaning, k)


def precision_at(k: int) -> StudyMetric:
    meaning = f"the accepted share of an extractor’s first {k}, or of its whole list if that is shorter"
    function = partial(ListScores.precision, k=k)
    return StudyMetric(f"precision_at_{k}", f"P@{k}", function, f"precision at {k}", meaning, k)


_AGAINST_THE_POOL = {
    "average_precision": StudyMetric(
        "average_precision", "Average precision", ListScores.average_precision, "average precision",
        "the precision at each accepted rank, summed and divided by all the phrases that the judge accepted",
    ),
    "ndcg": StudyMetric(
        "ndcg_at_10", "nDCG@10", ListScores.ndcg, "nDCG at 10",
        "the discounted gain of an extractor’s first 10, against the best order of all accepted phrases",
        DEPTH,
    ),
    "recall": StudyMetric(
        "recall", "Recall", ListScores.recall, "recall",
        "the share of all the phrases that the judge accepted that an extractor’s list holds",
    ),
}  # fmt: skip
PRECISION = precision_at(DEPTH)
STUDY_METRICS = [precision_at(5), PRECISION, *_AGAINST_THE_POOL.values()]


def metrics_of(protocol: StudyProtocol) -> list[StudyMetric]:
    """The study's primary measure, and then the others."""
    k = protocol.primary_k
    own_yield = yield_at(min(k, protocol.top_n) if protocol.list_policy == "top" else k)
    choices = {"yield": own_yield, "precision": precision_at(k), **_AGAINST_THE_POOL}
    metrics = [choices[protocol.primary_measure], own_yield, *STUDY_METRICS]
    return list({metric.key: metric for metric in metrics}.values())
