"""Corrections of a tagger's usual mistakes, each shared by languages that build their phrases alike."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from extractor.tagged import Sentence

Mending = Callable[[list[str], list[str], list["Sentence"]], None]  # of words, tags and sentences

_NOUNS = ("NN", "NNP")
_NOMINAL = (*_NOUNS, "JJ")
_OPEN_A_COMPLEMENT = ("IN", "DT", "RB", "CD")


def mend_symbols(words: list[str], tags: list[str], sentences: list["Sentence"]) -> None:
    """A sign is never a noun, and a word that the tagger finds foreign is one: "Machine Learning"."""
    for i, word in enumerate(words):
        if not any(map(str.isalnum, word)):
            tags[i] = "HYPH" if word == "-" else "."
        elif word[0] == "-":
            tags[i] = "PRP"  # the "-il" of "a-t-il"
        elif tags[i] == "FW":
            tags[i] = "NNP"


def mend_capitalised_nouns(words: list[str], tags: list[str], sentences: list["Sentence"]) -> None:
    """Where nouns have capitals, those say more than the tagger does."""
    mend_symbols(words, tags, sentences)
    for start, end, _ in sentences:
        for i in range(start + 1, end):
            is_before_noun = i + 1 < end and tags[i + 1] in _NOMINAL
            if words[i].islower() and tags[i] in _NOUNS and words[i].isalpha():
                tags[i] = "JJ" if is_before_noun else "RB"
            elif words[i].istitle() and tags[i] in ("JJ", "RB", "VB", "VBN") and not is_before_noun:
                tags[i] = "NN" if words[i - 1].isalpha() else tags[i]


@dataclass(frozen=True)
class TrailingAdjectives:
    """For languages whose adjectives follow their noun, where they are hard to tell from participles."""

    negation: str  # as in "apprentissage non supervisé"
    governing: str  # a regular expression for the adjectives that lead on to a complement: "basé sur"

    def __call__(self, words: list[str], tags: list[str], sentences: list["Sentence"]) -> None:
        mend_symbols(words, tags, sentences)
        lower = [*map(str.lower, words), ""]
        inner = [i for start, end, _ in sentences for i in range(start + 1, end)]
        followers = defaultdict(set)
        for i in inner:
            if tags[i] in ("JJ", "VBN"):
                followers[lower[i - 1], lower[i]].add(lower[i + 1])
        for i in inner:
            if tags[i] in ("JJ", "VBN"):
                tags[i] = self._tag(lower, tags, i, is_set_phrase=len(followers[lower[i - 1], lower[i]]) > 1)
        for i in inner:
            if lower[i] == self.negation:
                tags[i] = "JJ" if tags[i - 1] in _NOMINAL and tags[i + 1 : i + 2] == ["JJ"] else "RB"

    def _tag(self, lower: list[str], tags: list[str], i: int, is_set_phrase: bool) -> str:
        """An adjective in "entités nommées", and a verb in "entités nommées par l'auteur"."""
        is_negated = lower[i - 1] == self.negation
        if tags[i - 1 - is_negated] not in _NOMINAL:
            is_head = tags[i] == "JJ" and tags[i - 1] == "DT" and {*tags[i + 1 : i + 4]}.isdisjoint(_NOUNS)
            return "NN" if is_head else tags[i]  # "le Paléolithique supérieur"
        if {*tags[i + 1 : i + 2]}.isdisjoint(_OPEN_A_COMPLEMENT):
            return "JJ"
        if re.fullmatch(self.governing, lower[i]):
            return "VBN"
        return "JJ" if is_negated or is_set_phrase else tags[i]
