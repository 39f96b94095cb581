"""The scores of Gallina, Boudin and Daille (2020): stemmed exact matches, F@k and average precision."""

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


def score_stems(predictions: Sequence[str], gold: Gold, k: int = 10) -> Scores:
    """Score a ranking against gold when both are stemmed already."""
    ranks = [rank for rank, item in enumerate(hits(predictions[:DEPTH], gold), start=1) if item is not None]
    if not ranks:
        return Scores(0.0, 0.0, 0.0, 0.0)
    found = sum(rank <= k for rank in ranks)
    precision, recall = found / min(k, len(predictions)), found / len(gold)
    f = 2 * precision * recall / (precision + recall) if found else 0.0
    return Scores(precision, recall, f, sum(n / rank for n, rank in enumerate(ranks, start=1)) / len(gold))


def score(predictions: Sequence[str], gold: Gold, stemmed: bool = False, k: int = 10) -> Scores:
    """Score one document's phrases, best first; `stemmed` says that the gold is stemmed already."""
    return score_stems([stem_phrase(phrase) for phrase in predictions[:DEPTH]], stem_gold(gold, stemmed), k)
