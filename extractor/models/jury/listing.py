"""From scored candidates to a list for people: one wording a phrase, and no phrase twice."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from extractor.document import BlockKind
from extractor.models.jury.candidates import Candidate, Span, promise
from extractor.models.jury.evidence import Evidence
from extractor.models.jury.layout import Array
from extractor.models.jury.pieces import Pieces
from extractor.models.jury.screening import Screen
from extractor.models.jury.vocabulary import VAGUE_HEADS
from extractor.models.jury.words import Role, singular
from extractor.protocol import Keyphrase

_SAME_MENTIONS = 0.75
_SAME_WORDS = 0.5
_GENERALITY_PENALTY = {1: 1.0, 2: 0.5}  # by edition; the second drops the worst of them as pieces
_TITLE_PLACE = 35  # the lowest for a phrase of the title
_NOT_ALPHANUMERIC = re.compile(r"[^\w+#]|s\b")


def list_phrases(evidence: Evidence, scores: Array, pieces: Pieces | None = None) -> list[Keyphrase]:
    """Best first, with the scores squeezed between 0 and 1. The tail follows the scored candidates."""
    scores = scores - _GENERALITY_PENALTY[evidence.edition] * _is_too_general(evidence, scores)
    if pieces:
        scores = _with_title_in_view(evidence, scores)
    promises = np.array([promise(candidate) for candidate in evidence.tail])
    scores = np.concatenate([scores, scores.min() + promises - promises.max(initial=0)])
    candidates = evidence.candidates + evidence.tail
    screen, listed, wording = Screen(evidence.document), _Listed(evidence, candidates), _Wording(evidence)

    @cache
    def shown(index: int) -> str:
        """A candidate's wording, or nothing if it is no phrase."""
        if pieces and pieces.is_scrap(index):
            return ""
        span = wording.of(candidates[index])
        return evidence.document.surface(*span) if screen.passes(candidates[index], span) else ""

    def completed(index: int) -> int:
        """A piece gives its place to the best phrase that it is part of."""
        wholes = [whole for whole in pieces.wholes(index) if shown(whole)] if pieces else []
        return completed(max(wholes, key=lambda whole: scores[whole])) if wholes else index

    phrases: list[Keyphrase] = []
    order = np.argsort(-scores, kind="stable")
    for place, score in zip(order.tolist(), (1 / (1 + np.exp(-scores[order]))).tolist(), strict=True):
        index = completed(place)
        if (text := shown(index)) and listed.add(index, text):
            phrases.append(Keyphrase(text, score))
    return phrases


def _is_too_general(evidence: Evidence, scores: Array) -> Array:
    """Marks each common word that is part of a better phrase, as "language" is of "language model"."""
    features, odds = evidence.features, np.exp(scores)
    is_common_word = (
        (features["stems"] == 1) & (features["last_capital"] < 0.5) & (features["inner_capitals"] == 0)
    )
    return is_common_word & (evidence.nesting.best_longer(odds) > odds)


def _with_title_in_view(evidence: Evidence, scores: Array) -> Array:
    """Authors seldom repeat their title's phrases as keywords, but judges look for them."""
    if len(scores) <= _TITLE_PLACE:
        return scores
    features = evidence.features
    is_whole = (features["first"] < evidence.document.title_end) & (features["whole_at_first"] > 0)
    is_term = is_whole & (features["stems"] > 1) & (features["links"] + features["small_words"] == 0)
    return np.where(is_term, np.maximum(scores, np.sort(scores)[-_TITLE_PLACE]), scores)


class _Wording:
    """Picks the author's usual wording, from running text if it can: headings have capitals of their own."""

    def __init__(self, evidence: Evidence) -> None:
        self._words = evidence.document.words
        self._prominence = [0] * len(self._words)
        for start, end, kind in evidence.document.sentences:
            self._prominence[start] = 1
            if kind == BlockKind.HEADING:
                self._prominence[start:end] = [2] * (end - start)

    def of(self, candidate: Candidate) -> Span:
        if len(candidate.spans) == 1:
            return candidate.spans[0]
        forms = {span: tuple(self._words[slice(*span)]) for span in candidate.spans}
        counts = Counter(forms.values())
        if len(counts) == 1:
            return min(forms, key=lambda span: self._prominence[span[0]])
        lowered = {span: " ".join(form).lower() for span, form in forms.items()}
        usual, _ = Counter(lowered.values()).most_common(1)[0]
        spans = (span for span in forms if lowered[span] == usual)
        return min(spans, key=lambda span: (self._prominence[span[0]], -counts[forms[span]]))


class _Listed:
    """The phrases listed so far, and what would repeat one of them."""

    def __init__(self, evidence: Evidence, candidates: list[Candidate]) -> None:
        self._candidates, self._roles = candidates, evidence.roles
        self._spelled_out = evidence.spelled_out
        self._identities: set[object] = set()
        self._covering: list[tuple[int, ...]] = [()] * len(self._roles)  # listed candidates, by position

    def add(self, index: int, text: str) -> bool:
        """Record a candidate, unless it repeats a listed one."""
        identities = set(self._identities_of(index, text))
        if identities & self._identities or self._shares_mentions(index) or self._is_fragment(index):
            return False
        self._identities |= identities
        for start, end in self._candidates[index].spans:
            for position in range(start, end):
                self._covering[position] += (index,)
        return True

    def _identities_of(self, index: int, text: str) -> Iterator[object]:
        yield _NOT_ALPHANUMERIC.sub("", text.lower())  # "data sets" and "dataset"
        stems = self._spelled_out(self._candidates[index].stems)
        if len(stems) > 2 and singular(text.lower().split()[-1]) in VAGUE_HEADS:
            yield frozenset(stems[:-1])
        yield frozenset(stems) - {"of"}  # "cost of search" and "search cost"; "SVM" and its long form

    def _shares_mentions(self, index: int) -> bool:
        """Whether it is nearly always the same words of the text as a listed phrase, cut differently."""
        candidates = self._candidates
        if len(spans := candidates[index].spans) == 1:
            return any(
                _is_recut(candidates[index], candidates[other], 1) for other in self._overlapping(spans[0])
            )
        shared = Counter(other for span in spans for other in self._overlapping(span))
        return any(_is_recut(candidates[index], candidates[other], count) for other, count in shared.items())

    def _is_fragment(self, index: int) -> bool:
        """Whether it only ever modifies a noun in listed phrases, as "wireless sensor" does "network"."""
        return all(
            self._roles[end : end + 1] == [Role.NOUN]
            and set(self._covering[start]) & set(self._covering[end])
            for start, end in self._candidates[index].spans
        )

    def _overlapping(self, span: Span) -> set[int]:
        return set().union(*self._covering[slice(*span)])


def _is_recut(one: Candidate, other: Candidate, shared_mentions: int) -> bool:
    if shared_mentions < _SAME_MENTIONS * max(len(one.spans), len(other.spans)):
        return False
    words, other_words = set(one.stems), set(other.stems)
    return len(words & other_words) >= _SAME_WORDS * len(words | other_words)
