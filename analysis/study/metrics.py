"""The metrics of an extractor's list in a study, an entry each. Tables, charts and JSON follow from them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from analysis.study.ranking import DEPTH, ListScores


class StudyMetric(NamedTuple):
    key: str  # in JSON
    label: str
    function: Callable[[ListScores], np.ndarray]  # a score from 0 to 1 a review, NaN where undefined


# Pairs of extractors are tested on this one.
PRIMARY = StudyMetric("precision_at_10", "P@10", partial(ListScores.precision, k=DEPTH))

STUDY_METRICS = [
    StudyMetric("precision_at_5", "P@5", partial(ListScores.precision, k=5)),
    PRIMARY,
    StudyMetric("average_precision", "Average precision", ListScores.average_precision),
    StudyMetric("ndcg_at_10", "nDCG@10", ListScores.ndcg),
    StudyMetric("recall", "Recall", ListScores.recall),
]
