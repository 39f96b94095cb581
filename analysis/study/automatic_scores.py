"""The automatic scores, an entry each, and what they give each judged phrase."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analysis.benchmark import gallina
from analysis.study.data import Gold
from analysis.study.gold import SCHEMES, GoldComparison, JudgedList, credits_of
from analysis.study.selection import Selection
from analysis.study.similarities import Similarities, encoded, stored
from extractor.stemming import stem_phrase

Encode = Callable[[Sequence[JudgedList]], Similarities]


class AutomaticScore(NamedTuple):
    key: str  # in JSON
    name: str  # in a sentence

    @property
    def label(self) -> str:
        return self.key.capitalize()

    @property
    def title(self) -> str:
        return self.name.removeprefix("the ").capitalize()


EXACT = AutomaticScore("exact", "exact matching")
FAIR = AutomaticScore("fair", "fair matching")
RELAXED = AutomaticScore("relaxed", "relaxed matching")
SEMANTIC = AutomaticScore("semantic", "the semantic score")
SCORES = (EXACT, FAIR, RELAXED, SEMANTIC)  # the simplest first


@dataclass
class _Encoding:
    encode: Encode = encoded
    answer: Similarities | None = None


def encode_with(selection: Selection, encode: Encode) -> None:
    """Have `encode` give this selection's similarities, where they are not stored."""
    selection.remembered(_encoding).encode = encode


def similarities_of(gold: GoldComparison) -> Similarities:
    """A report's pages and numbers get one answer."""
    encoding = gold.selection.remembered(_encoding)
    if encoding.answer is None:
        found = stored(gold.lists.judged)
        encoding.answer = found if found.values else encoding.encode(gold.lists.judged)
    return encoding.answer


def credits(gold: GoldComparison, similarities: Similarities) -> dict[AutomaticScore, np.ndarray]:
    """From 0 to 1, for each of the lists' entries."""
    match = np.empty(len(gold.lists.entries), int)
    match[gold.lists.places(gold.rows)] = gold.rows["match"]
    found = {EXACT: gold.lists.values(_exact_hits)}
    found |= {score: credits_of(SCHEMES[score.key])[match] for score in (FAIR, RELAXED)}
    return found | ({SEMANTIC: np.array(similarities.values)} if similarities.values else {})


def _exact_hits(phrases: Sequence[str], gold: Gold) -> list[float]:
    stems = gallina.stem_gold(tuple(map(tuple, gold.items)), gold.stemmed)
    ranks = set(gallina.hits([stem_phrase(phrase) for phrase in phrases], stems).values())
    return [float(rank in ranks) for rank in range(1, len(phrases) + 1)]


def _encoding(_: Selection) -> _Encoding:
    return _Encoding()
