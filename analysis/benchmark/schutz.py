"""The matching of Schutz (2008): full and partial matches, compared by character and without stemming."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from extractor import languages
from extractor.languages import ENGLISH


class MatchKind(StrEnum):
    """Best first."""

    FULL = "full"
    CLASS1_SUFFIX = "class1_suffix"  # the gold ends with the prediction
    CLASS2_SUFFIX = "class2_suffix"  # the prediction ends with the gold
    CLASS1_PREFIX = "class1_prefix"  # the gold starts with the prediction
    CLASS2_PREFIX = "class2_prefix"  # the prediction starts with the gold
    NONE = "none"

    @property
    def label(self) -> str:
        return (
            "No match"
            if self is MatchKind.NONE
            else self.replace("_", " ").replace("class", "Class ").capitalize()
        )


MATCHING_KINDS = tuple(kind for kind in MatchKind if kind is not MatchKind.NONE)

Weights = tuple[float, ...]  # one for each of MATCHING_KINDS

STRICT: Weights = (1, 0, 0, 0, 0)
FAIR: Weights = (1, 0.8, 0.6, 0.4, 0.2)  # recovered from the recalls that Schutz released
RELAXED: Weights = (1, 1, 1, 1, 1)


class Match(NamedTuple):
    kind: MatchKind
    item: int | None = None  # the index of the gold item


def match(
    predictions: Sequence[str], gold: Sequence[str | Sequence[str]], language: str = ENGLISH
) -> list[Match]:
    """One `Match` for each prediction. A gold item, a phrase or its variants, is matched at most once.

    The better kind wins an item, then the earlier prediction, then the earlier item.
    """
    forms = [
        (item, _normalised(form, language))
        for item, entry in enumerate(gold)
        for form in ([entry] if isinstance(entry, str) else entry)
    ]
    pairs = sorted(
        (MATCHING_KINDS.index(kind), rank, item)
        for rank, prediction in enumerate(_normalised(phrase, language) for phrase in predictions)
        for item, form in forms
        if (form in prediction or prediction in form) and (kind := _kind(prediction, form))
    )
    matches, taken = [Match(MatchKind.NONE)] * len(predictions), set()
    for order, rank, item in pairs:
        if matches[rank].item is None and item not in taken:
            matches[rank] = Match(MATCHING_KINDS[order], item)
            taken.add(item)
    return matches


def credit(counts: Counter[MatchKind], weights: Weights) -> float:
    """The weighted matches: over all predictions they give precision, over all gold, recall."""
    return sum(counts[kind] * weight for kind, weight in zip(MATCHING_KINDS, weights, strict=True))


def _normalised(phrase: str, language: str) -> str:
    """English is held to Schutz's own figures. Elsewhere an accent or an elision has one spelling."""
    plain = " ".join(phrase.lower().split())
    if language == ENGLISH:
        return plain
    return languages.get(language).tokens.closed_up(unicodedata.normalize("NFC", plain).replace("’", "'"))


def _kind(prediction: str, gold: str) -> MatchKind | None:
    if not prediction or not gold:
        return None
    rules = (
        prediction == gold,
        gold.endswith(prediction),
        prediction.endswith(gold),
        gold.startswith(prediction),
        prediction.startswith(gold),
    )
    return next((kind for kind, holds in zip(MATCHING_KINDS, rules, strict=True) if holds), None)
