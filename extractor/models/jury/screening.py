"""Keeps out what no reader takes for a keyphrase, however often a document uses it."""

import re
from collections import Counter
from itertools import pairwise

from extractor.document import BlockKind
from extractor.models.jury import vocabulary
from extractor.models.jury.candidates import Candidate, Span
from extractor.models.jury.words import has_stems, singular
from extractor.tagged import TaggedDocument

_NUMERAL = re.compile(r"[\d.]+[a-z]?|[ivx]+")
_YEAR = re.compile(r"(?:19|20)\d\d[a-z]?")
_VARIABLE = re.compile(r"[^\W\d_](?:[-–/+.]?\d{1,2}|[-–/+.][^\W\d_]|[ijkn])?")
_CITED_SHARE = 0.4
_OBJECT_TAGS = ("DT", "PRP", "JJ", "NN", "CD", "TO")


class Screen:
    def __init__(self, document: TaggedDocument) -> None:
        self._words, self._tags = document.words, document.tags
        self._asides = _asides(document)
        self._counts = Counter(self._words)
        variables = {word for word in self._counts if len(word) == 1 or _VARIABLE.fullmatch(word)}
        self._pairs = Counter(pair for pair in pairwise(self._words) if not variables.isdisjoint(pair))
        cited = Counter(word for i, word in enumerate(self._words) if word.istitle() and self._is_cited(i))
        self._authors = {word for word, count in cited.items() if count >= _CITED_SHARE * self._counts[word]}

    def passes(self, candidate: Candidate, shown: Span) -> bool:
        if all(span[0] in self._asides or self._runs_into_verb(span) for span in candidate.spans):
            return False
        words = self._words[slice(*shown)]
        return not (_is_boilerplate(words) or self._is_formula(words) or self._names_author(words))

    def _runs_into_verb(self, span: Span) -> bool:
        """Whether it ends in a verb that takes an object, as in "a wire carrying the current"."""
        end = span[1]
        return self._tags[end - 1] == "VBG" and "".join(self._tags[end : end + 1]).startswith(_OBJECT_TAGS)

    def _is_cited(self, position: int) -> bool:
        """Whether the word stands as a surname does in "Lee et al.", "Lee (1999)" or "Lee and Kim, 1999"."""
        after = self._words[position + 1 : position + 5]
        if after[:1] in (["and"], ["&"]) and after[1:] and after[1].istitle():
            after = after[2:]
        return after[:1] == ["et"] or (
            len(after) > 1 and after[0] in "(,[" and bool(_YEAR.fullmatch(after[1]))
        )

    def _names_author(self, words: list[str]) -> bool:
        return words[-1] in self._authors and all(word[0].isupper() for word in words)

    def _is_formula(self, words: list[str]) -> bool:
        """The "G" of "graph G" also stands by itself; the "D" of "vitamin D" seldom does."""
        if all(_VARIABLE.fullmatch(word) for word in words):
            return len(words) > 1 or len(words[0]) < 3 or not words[0][1:].isdigit()
        if len(words) > 1 and _VARIABLE.fullmatch(words[-1]):
            return 2 * self._pairs[words[-2], words[-1]] <= self._counts[words[-1]]
        if len(words) > 1 and len(words[0]) == 1 and words[0].islower():
            return 2 * self._pairs[words[0], words[1]] <= self._counts[words[0]]
        return False


def _is_boilerplate(words: list[str]) -> bool:
    plain = [word.lower() for word in words if has_stems(word)]
    if len(plain) > 1 and singular(plain[-2]) in vocabulary.LABELS and _NUMERAL.fullmatch(plain[-1]):
        return True
    rest = [
        singular(word)
        for word in plain
        if not (word in vocabulary.EMPTY_MODIFIERS or word in vocabulary.DATES or word.isdigit())
    ]
    return vocabulary.EMPTY_NOUNS.issuperset(rest) and (len(rest) < 2 or "of" in plain)


def _asides(document: TaggedDocument) -> set[int]:
    """The positions in footnotes and in sentences of thanks."""
    return {
        position
        for start, end, kind in document.sentences
        if kind == BlockKind.FOOTNOTE or not vocabulary.THANKS.isdisjoint(document.words[start:end])
        for position in range(start, end)
    }
