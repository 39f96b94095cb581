"""Candidates for a learned ranker: every stretch of a noun phrase, for the ranker to choose among.

The shared selector's profiles keep whole noun phrases only. Authors often choose a part of one ("markov
chain" in "embedded markov chain model"), or a phrase with a participle or with "of".
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extractor.models.jury.words import Role, Stemmer, Stems, word_stems
from extractor.tagged import TaggedDocument

Span = tuple[int, int]

SHORTLIST = 600
_MOST_TOKENS = 5
_MOST_TOKENS_BESIDE_LINK = 2
OPENING_TOKENS = 300
HEADS = (Role.NOUN, Role.GERUND)
_MODIFIERS = (Role.ADJECTIVE, Role.PARTICIPLE)
_BREAKS = (Role.OTHER, Role.LINK)


class Candidate(NamedTuple):
    stems: Stems
    spans: list[Span]  # in reading order


def find_candidates(
    document: TaggedDocument, roles: list[Role], stemmer: Stemmer = word_stems
) -> list[Candidate]:
    """Return every candidate, in order of first occurrence."""
    stems = [stemmer(word) if role else () for word, role in zip(document.words, roles, strict=True)]
    spans: dict[Stems, list[Span]] = defaultdict(list)
    for start, end in sorted(_spans(document, roles)):
        spans[sum(stems[start:end], ())].append((start, end))
    return [Candidate(*entry) for entry in spans.items()]


def shortlist(candidates: list[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
    """The most promising candidates, which the trees score, in order of first occurrence; and the rest."""
    ordered = sorted(candidates, key=promise, reverse=True)
    return sorted(ordered[:SHORTLIST], key=lambda candidate: candidate.spans[0]), ordered[SHORTLIST:]


def promise(candidate: Candidate) -> float:
    """A rough score that favours frequent and early phrases, and allows for longer ones being rarer."""
    earliness = 1 + 4 / (1 + (candidate.spans[0][0] / OPENING_TOKENS) ** 2)
    return math.log(len(candidate.spans) * earliness) + (len(candidate.stems) > 1)


def _spans(document: TaggedDocument, roles: list[Role]) -> Iterator[Span]:
    words = document.words
    for sentence in document.sentences:
        runs = list(_runs(roles, sentence.start, sentence.end))
        spans = [span for run in runs for span in _parts(roles, *run)]
        spans += [span for left, right in pairwise(runs) for span in _linked(roles, left, right)]
        yield from [(start, end) for start, end in spans if _is_phrase(words, roles, start, end)]


def _runs(roles: list[Role], start: int, end: int) -> Iterator[Span]:
    """The unbroken stretches of words that a phrase can hold."""
    for position in range(start, end + 1):
        if position == end or roles[position] in _BREAKS:
            if position > start:
                yield start, position
            start = position + 1


def _parts(roles: list[Role], start: int, end: int) -> list[Span]:
    lasts = [last for last in range(start, end) if roles[last] not in _MODIFIERS]
    return [
        (first, last + 1) for last in lasts for first in range(max(start, last + 1 - _MOST_TOKENS), last + 1)
    ]


def _linked(roles: list[Role], left: Span, right: Span) -> Iterator[Span]:
    link = left[1]
    if right[0] == link + 1 and roles[link] == Role.LINK and roles[link - 1] == Role.NOUN:
        for start in range(max(left[0], link - _MOST_TOKENS_BESIDE_LINK), link):
            ends = range(link + 2, min(right[1], link + 1 + _MOST_TOKENS_BESIDE_LINK) + 1)
            yield from ((start, end) for end in ends if end == right[1] or roles[end] != Role.NOUN)


def _is_phrase(words: list[str], roles: list[Role], start: int, end: int) -> bool:
    """A phrase ends in a noun, a gerund, or a number that belongs to a name ("Web 2.0")."""
    last = end - 1
    if roles[start] is Role.NUMBER or (
        len(words[last]) == 1 and all(len(word) == 1 for word in words[start:end])
    ):
        return False
    if roles[last] is Role.NUMBER:
        return roles[last - 1] == Role.NOUN and words[last - 1][0].isupper()
    return roles[last] in HEADS and not (len(words[last]) == 1 and words[last].islower())
