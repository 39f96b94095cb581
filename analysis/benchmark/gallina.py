"""The scores of Gallina, Boudin and Daille (2020): stemmed exact matches, F@k and average precision."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from analysis.benchmark.datasets.record import Gold
from extractor.stemming import stem

DEPTH = 100  # predictions past this rank are not scored


class Scores(NamedTuple):
    """One document's scores, from 0 to 1; a dataset's are their means."""

    precision: float
    recall: float
    f: float
    average_precision: float


class Outcome(NamedTuple):
    """How one ranking met one document's gold: enough to give every score at every cut-off."""

    ranks: list[int]  # of the hits, from 1
    predicted: int
    gold: int

    def found(self, k: int) -> int:
        return bisect_right(self.ranks, k)

    def precision(self, k: int) -> float:
        return self.found(k) / min(k, self.predicted) if self.ranks else 0.0

    def recall(self, k: int) -> float:
        return self.found(k) / self.gold if self.ranks else 0.0

    def f(self, k: int) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.found(k) / (min(k, self.predicted) + self.gold) if self.ranks else 0.0

    def average_precision(self) -> float:
        return sum(found / rank / self.gold for found, rank in enumerate(self.ranks, start=1))


def stem_phrase(phrase: str, stemmed: bool = False) -> str:
    """The form in which phrases are compared. Stemming twice changes words, so say if it is `stemmed`."""
    words = phrase.lower().split()
    return " ".join(words if stemmed else map(stem, words))


def stem_gold(gold: Gold, stemmed: bool = False) -> Gold:
    return tuple(tuple(stem_phrase(form, stemmed) for form in item) for item in gold)


def hits(predictions: Sequence[str], gold: Gold) -> list[int | None]:
    """For each stemmed prediction, the index of the stemmed gold item that it is the first to match.

    A phrase that is predicted again, or as another variant, takes up a rank and earns nothing.
    """
    items_of: dict[str, list[int]] = {}
    for index, item in enumerate(gold):
        for form in item:
            items_of.setdefault(form, []).append(index)
    matched: list[int | None] = []
    for prediction in predictions:
        matched.append(next((index for index in items_of.pop(prediction, ()) if index not in matched), None))
    return matched


def outcome(predictions: Sequence[str], gold: Gold) -> Outcome:
    """Compare a ranking with gold when both are stemmed already."""
    matched = hits(predictions[:DEPTH], gold)
    ranks = [rank for rank, item in enumerate(matched, start=1) if item is not None]
    return Outcome(ranks, len(matched), len(gold))


def score(predictions: Sequence[str], gold: Gold, stemmed: bool = False, k: int = 10) -> Scores:
    """Score one document's phrases, best first; `stemmed` says that the gold is stemmed already."""
    result = outcome([stem_phrase(phrase) for phrase in predictions[:DEPTH]], stem_gold(gold, stemmed))
    return Scores(result.precision(k), result.recall(k), result.f(k), result.average_precision())
