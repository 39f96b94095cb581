"""The scores of Gallina, Boudin and Daille (2020): stemmed exact matches, F@k and average precision."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from analysis.benchmark.datasets.record import Gold
from extractor.languages import ENGLISH
from extractor.stemming import stem_phrase

DEPTH = 100  # predictions past this rank are not scored


class Scores(NamedTuple):
    """One document's scores, from 0 to 1; a dataset's are their means."""

    precision: float
    recall: float
    f: float
    average_precision: float


class Outcome(NamedTuple):
    """How one ranking met one document's gold: enough to give every score at every cut-off.

    Duplicates in the gold could lift precision above 1, so it is capped.
    """

    ranks: list[int]  # at which the gold items were found, in order
    predicted: int
    gold: int

    def found(self, k: int) -> int:
        return bisect_right(self.ranks, k)

    def precision(self, k: int) -> float:
        return min(self.found(k) / min(k, self.predicted), 1.0) if self.ranks else 0.0

    def recall(self, k: int) -> float:
        return self.found(k) / self.gold if self.ranks else 0.0

    def f(self, k: int) -> float:
        precision, recall = self.precision(k), self.recall(k)
        return 2 * precision * recall / (precision + recall) if recall else 0.0

    def average_precision(self) -> float:
        return min(sum((self.found(rank) / rank / self.gold for rank in set(self.ranks)), 0.0), 1.0)


def stem_all(phrases: Sequence[str], language: str = ENGLISH) -> list[str]:
    return [stem_phrase(phrase, language=language) for phrase in phrases]


def stem_gold(gold: Gold, stemmed: bool = False, language: str = ENGLISH) -> Gold:
    return tuple(tuple(stem_phrase(form, stemmed, language) for form in item) for item in gold)


def hits(predictions: Sequence[str], gold: Gold) -> dict[int, int]:
    """The rank, from 1, of the first prediction that matches each gold item, by the item's index.

    Both sides are stemmed already. A phrase that is predicted again, or as another variant, takes up a rank
    and earns nothing. One that the gold lists twice hits both items, as it does in the published scores.
    """
    first = {phrase: rank for rank, phrase in reversed(list(enumerate(predictions[:DEPTH], start=1)))}
    ranks = ([first[form] for form in item if form in first] for item in gold)
    return {index: min(found) for index, found in enumerate(ranks) if found}


def outcome(predictions: Sequence[str], gold: Gold) -> Outcome:
    """Compare a ranking with gold when both are stemmed already."""
    return Outcome(sorted(hits(predictions, gold).values()), min(len(predictions), DEPTH), len(gold))


def score(
    predictions: Sequence[str], gold: Gold, stemmed: bool = False, k: int = 10, language: str = ENGLISH
) -> Scores:
    """Score one document's phrases, best first; `stemmed` says that the gold is stemmed already."""
    result = outcome(stem_all(predictions[:DEPTH], language), stem_gold(gold, stemmed, language))
    return Scores(result.precision(k), result.recall(k), result.f(k), result.average_precision())
