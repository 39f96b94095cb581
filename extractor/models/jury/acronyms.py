"""Pairs each acronym that a document defines, as in "support vector machine (SVM)", with its long form."""

import re

from extractor.models.jury.candidates import Candidate
from extractor.tagged import TaggedDocument

_OPENING = frozenset({"(", "-LRB-"})
_CLOSING = frozenset({")", "-RRB-", ",", ";"})
_LONGEST_ACRONYM = 10


def long_forms(document: TaggedDocument, candidates: list[Candidate]) -> dict[int, int]:
    """Map the index of each acronym among the candidates to the index of its long form."""
    words = document.words
    before_bracket: dict[int, list[tuple[int, int]]] = {}
    in_brackets: dict[int, int] = {}
    for index, candidate in enumerate(candidates):
        for start, end in candidate.spans:
            following = words[end] if end < len(words) else ""
            if following in _OPENING:
                before_bracket.setdefault(end + 1, []).append((start, index))
            elif following in _CLOSING and end == start + 1:
                in_brackets[start] = index
    pairs: dict[int, int] = {}
    for position in sorted(in_brackets.keys() & before_bracket.keys()):
        for start, index in sorted(before_bracket[position], reverse=True):
            if abbreviates(words[position], " ".join(words[start : position - 1])):
                pairs.setdefault(in_brackets[position], index)
                break
    return pairs


def abbreviates(acronym: str, phrase: str) -> bool:
    """Whether the acronym starts as the phrase does, and its other letters follow there in order."""
    letters = re.findall(r"[^\W_]", acronym.removesuffix("s").lower())
    if not 2 <= len(letters) <= _LONGEST_ACRONYM or len(phrase) < 2 * len(letters):
        return False
    rest = iter(phrase.lower())
    return next(rest) == letters[0] and all(letter in rest for letter in letters[1:])
