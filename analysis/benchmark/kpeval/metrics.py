"""KPEval's metrics, an entry each. Each gives a value a document, in percent, whose mean is the score."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analysis.benchmark.gallina import Outcome
from analysis.benchmark.kpeval.scoring import Presence, Result

if TYPE_CHECKING:
    from analysis.benchmark.evaluation import Evaluation

PARTS = ("present", "absent", "all")
Cutoff = int | str  # a number, "m" for all the predictions, or "o" for as many as the gold has


class Mean(NamedTuple):
    """The mean of each document's own score, over the documents that have one."""

    key: str  # in JSON and CSV
    group: str
    name: str
    function: Callable[[Result], float | None]

    @property
    def label(self) -> str:
        return f"{self.group} {self.name}"

    def per_document(self, evaluation: "Evaluation") -> list[float]:
        return [100 * score for score in map(self.function, evaluation.kpeval) if score is not None]

    def contributions(self, evaluation: "Evaluation") -> list[float]:
        return self.per_document(evaluation)


class F1(NamedTuple):
    """The F1 of the mean precision and the mean recall, which is no mean of the documents' own F1."""

    part: str
    cutoff: Cutoff

    @property
    def key(self) -> str:
        return f"{self.part}_f1_at_{self.cutoff}"

    @property
    def group(self) -> str:
        return self.part.capitalize()

    @property
    def name(self) -> str:
        return f"F1@{self.cutoff}".upper()

    @property
    def label(self) -> str:
        return f"{self.group} {self.name}"

    def per_document(self, evaluation: "Evaluation") -> list[float]:
        return [200 * p * r / (p + r) if r else 0.0 for p, r in self._pairs(evaluation)]

    def contributions(self, evaluation: "Evaluation") -> list[float]:
        """The score's tangent at each document (the delta method), so that t-tests and intervals apply."""
        pairs = np.array(self._pairs(evaluation)).reshape(-1, 2)
        if not pairs.any():
            return [0.0] * len(pairs)
        precision, recall = pairs.mean(axis=0)
        return (pairs @ (200 * np.array([recall, precision]) ** 2 / (precision + recall) ** 2)).tolist()

    def sides(self) -> list[Mean]:
        """Its precision and its recall."""
        return [
            Mean(self.key.replace("f1", word), self.group, f"{word[0]}@{self.cutoff}".upper(), function)
            for side, word in enumerate(("precision", "recall"))
            for function in [partial(self._side, side)]
        ]

    def _side(self, side: int, result: Result) -> float | None:
        outcome = getattr(result, self.part)
        return outcome and _precision_and_recall(outcome, self.cutoff)[side]

    def _pairs(self, evaluation: "Evaluation") -> list[tuple[float, float]]:
        outcomes = (getattr(result, self.part) for result in evaluation.kpeval)
        return [_precision_and_recall(outcome, self.cutoff) for outcome in outcomes if outcome]


def _precision_and_recall(outcome: Outcome, cutoff: Cutoff) -> tuple[float, float]:
    """Precision divides by the cut-off, however short the list."""
    k = cutoff if isinstance(cutoff, int) else outcome.predicted if cutoff == "m" else outcome.gold
    found = outcome.found(k)
    return (found / k, found / outcome.gold) if found else (0.0, 0.0)


def _of_meaning(field: str, result: Result) -> float | None:
    return result.meaning and getattr(result.meaning, field)


def _share(presence: Presence, column: int, result: Result) -> float | None:
    total = sum(counts[column] for counts in result.prmu or ())
    return result.prmu[presence][column] / total if result.prmu and total else None


def _recall(presence: Presence, result: Result) -> float | None:
    hits, _, gold = result.prmu[presence] if result.prmu else (0, 0, 0)
    return hits / gold if gold else None


def _prmu(suffix: str, group: str, function: Callable[..., float | None]) -> list[Mean]:
    return [
        Mean(f"prmu_{each.name.lower()}_{suffix}", group, each.name.lower(), partial(function, each))
        for each in Presence
    ]


SEMANTIC = [
    Mean("semantic_precision", "Semantic", "P", partial(_of_meaning, "precision")),
    Mean("semantic_recall", "Semantic", "R", partial(_of_meaning, "recall")),
    Mean("semantic_f1", "Semantic", "F1", partial(_of_meaning, "f1")),
]
DIVERSITY = [
    Mean("duplicate_token_ratio", "Diversity", "Dup.", lambda result: result.duplicate_tokens),
    Mean("mean_similarity", "Diversity", "Sim.", partial(_of_meaning, "similarity")),
]
PRMU_GOLD = _prmu("gold", "Gold", lambda presence, result: _share(presence, 2, result))
PRMU_PREDICTED = _prmu("predicted", "Share", lambda presence, result: _share(presence, 1, result))
PRMU_RECALL = _prmu("recall", "Recall", _recall)

# Those of a paper's main table, which are tested. Models are ranked by the first that the data gives.
HEADLINE: list[F1 | Mean] = [*(F1(part, cutoff) for part in PARTS for cutoff in (5, "m")), SEMANTIC[-1]]


def f1_scores(cutoffs: Sequence[int]) -> list[F1]:
    every: list[Cutoff] = [*sorted({5, *cutoffs}), "m", "o"]
    return [F1(part, cutoff) for part in PARTS for cutoff in every]


def score(metric: F1 | Mean, evaluation: "Evaluation") -> float | None:
    values = metric.contributions(evaluation)
    return fmean(values) if values else None
