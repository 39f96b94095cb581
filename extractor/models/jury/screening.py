"""Keeps out what no reader takes for a keyphrase, however often a document uses it."""

import re
from collections import Counter

from extractor.models.jury.candidates import Span
from extractor.models.jury.words import word_stems
from extractor.tagged import TaggedDocument

# Any paper could use these. They are refused alone and with each other, not in "hash table".
_BOILERPLATE = frozenset(
    """
    paper article chapter section subsection appendix figure table page abstract introduction conclusion summary
    discussion result finding reference acknowledgment acknowledgement author keyword copyright proceeding
    theorem lemma corollary proposition proof definition equation remark example case step part number set
    work study experiment approach method technique problem issue way thing fact kind type order term use
    time year day week month percent value effect analysis analyse evaluation detail purpose objective background
    proposed present previous prior related future recent current new novel different experimental main
    first second third last next total large small good best important possible existing supplementary of
    monday tuesday wednesday thursday friday saturday sunday today yesterday
    """.split()
)
_LABELS = frozenset(
    "figure table section chapter appendix page theorem lemma equation step line example algorithm".split()
)
_YEAR = re.compile(r"(?:19|20)\d\d[a-z]?")
_VARIABLE = re.compile(r"[^\W\d_](?:[-–/+.]?\d{1,2}|[-–/+.][^\W\d_]|[ijkn])?")
_CITED_SHARE = 0.4


class Screen:
    def __init__(self, document: TaggedDocument) -> None:
        self._words = document.words
        self._counts = Counter(self._words)
        self._pairs = Counter(zip(self._words, self._words[1:], strict=False))
        cited = Counter(word for i, word in enumerate(self._words) if word.istitle() and self._is_cited(i))
        self._authors = {word for word, count in cited.items() if count >= _CITED_SHARE * self._counts[word]}

    def passes(self, span: Span) -> bool:
        words = self._words[slice(*span)]
        return not (_is_boilerplate(words) or self._is_formula(words) or self._names_author(words))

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
        return False


def _is_boilerplate(words: list[str]) -> bool:
    plain = [word.lower() for word in words if word_stems(word)]
    if len(plain) > 1 and plain[-2].removesuffix("s") in _LABELS and not plain[-1].isalpha():
        return True
    return all({word, word.removesuffix("s"), re.sub("ies$", "y", word)} & _BOILERPLATE for word in plain)
