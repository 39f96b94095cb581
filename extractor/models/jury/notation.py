"""Shorthand that a paper uses often and that is never its subject: "equiv", "4C", "Chem.", "left panel"."""

import re
from collections import Counter
from itertools import pairwise

from extractor.models.jury.vocabulary import APPARATUS, PLACES
from extractor.models.jury.words import singular

_SHORTHAND = re.compile(r"[a-z]{2}|S?\d{1,2}[A-Ca-h]|[A-Za-z][a-z]{1,5}\.")
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)\d[\d.,–-]*")
_UNIT = re.compile(r"(?:\w{1,5}[^\Ws]|\w+/\w+)(?<![A-Z]{2})")
_POINTERS = APPARATUS | PLACES
_USUALLY = 0.7
_FEWEST = 3  # mentions


class Notation:
    def __init__(self, words: list[str]) -> None:
        beside_numbers = Counter(
            before if after == "#" else after
            for before, after in pairwise(words)
            if after == "#" or (before[0].isdigit() and _AMOUNT.fullmatch(before))
        )
        counts = Counter(words)
        self._units = {
            word
            for word, count in beside_numbers.items()
            if count >= max(_FEWEST, _USUALLY * counts[word]) and _UNIT.fullmatch(word)
        }

    def __contains__(self, phrase: list[str]) -> bool:
        if len(phrase) == 1 and (phrase[0] in self._units or _SHORTHAND.fullmatch(phrase[0])):
            return True
        if singular(phrase[-1].lower()) not in _POINTERS:
            return phrase[-2:] == ["ET", "AL"]
        nouns = {singular(word.lower()) for word in phrase}
        return nouns <= _POINTERS and not nouns.isdisjoint(APPARATUS)
