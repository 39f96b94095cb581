"""The automatic scores, an entry each, and what they give each judged phrase."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from analysis.benchmark import gallina
from analysis.study.data import Gold
from analysis.study.gold import SCHEMES, GoldComparison, JudgedList, credits_of
from analysis.study.selection import Selection
from analysis.study.similarities import Similarities, encoded, stored, unread_languages
from extractor import languages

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
        encoding.answer = _similarities(gold.lists.judged, encoding.encode)
    return encoding.answer


def in_english(selection: Selection) -> Selection:
    """Its English documents, with the same way of encoding."""
    english = Selection(selection.data, replace(selection.filters, language=languages.ENGLISH))
    encode_with(english, selection.remembered(_encoding).encode)
    return english


def credits(gold: GoldComparison, similarities: Similarities) -> dict[AutomaticScore, np.ndarray]:
    """From 0 to 1, for each of the lists' entries."""
    match = np.empty(len(gold.lists.entries), int)
    match[gold.lists.places(gold.rows)] = gold.rows["match"]
    found = {EXACT: gold.lists.values(_exact_hits)}
    found |= {score: credits_of(SCHEMES[score.key])[match] for score in (FAIR, RELAXED)}
    return found | ({SEMANTIC: np.array(similarities.values)} if similarities.values else {})


def _similarities(lists: Sequence[JudgedList], encode: Encode) -> Similarities:
    if unread := unread_languages(lists):
        return Similarities(
            missing=f"The default encoder is made for English, and not for {languages.listed(unread, 'or')}. "
            "Name a multilingual one in KEYJURY_ENCODER."
        )
    found = stored(lists)
    return found if found.values else encode(lists)


def _exact_hits(phrases: Sequence[str], gold: Gold, language: str) -> list[float]:
    stems = gallina.stem_gold(tuple(map(tuple, gold.items)), gold.stemmed, language)
    ranks = set(gallina.hits(gallina.stem_all(phrases, language), stems).values())
    return [float(rank in ranks) for rank in range(1, len(phrases) + 1)]


def _encoding(_: Selection) -> _Encoding:
    return _Encoding()
