"""The one candidate selector: optional adjectives, then nouns, under a named profile."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from extractor.document import BlockKind
from extractor.phrases import phrase_key
from extractor.roles import MODIFIER, NEITHER, NOUN, roles
from extractor.stemming import stem
from extractor.stopwords import STOP_WORDS
from extractor.tagged import Sentence, TaggedDocument

Profile = Literal["study", "paper"]
Span = tuple[int, int]

MAX_WORDS = 5
MIN_CHARACTERS = 3

_RUN = re.compile(f"{MODIFIER}+{NOUN}*|{NOUN}+")
_ROLE_OF_TAG = {"NN": NOUN, "JJ": MODIFIER}


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    stems: tuple[str, ...]
    spans: list[Span]  # the token positions (start, end) of its occurrences, in order

    @property
    def first(self) -> int:
        return self.spans[0][0]

    @property
    def frequency(self) -> int:
        return len(self.spans)


def select(document: TaggedDocument, profile: Profile = "study") -> list[Candidate]:
    """Return the candidates in order of first occurrence. No two occurrences overlap."""
    return {"study": _for_people, "paper": _as_published}[profile](document)


def is_plain_word(word: str) -> bool:
    """The published shape filter's test of a word."""
    return len(word) > 1 and word.replace("-", "").isalnum()


def _runs(document: TaggedDocument, token_roles: str) -> Iterator[tuple[int, int, Sentence]]:
    for sentence in document.sentences:
        for run in _RUN.finditer(token_roles, sentence.start, sentence.end):
            start, end = run.span()
            if token_roles[end - 1] == NOUN and end - start <= MAX_WORDS:
                yield start, end, sentence


def _as_published(document: TaggedDocument) -> list[Candidate]:
    """Gallina et al. (2020): merge by stems, then keep or drop by the first occurrence."""
    token_roles = "".join([_ROLE_OF_TAG.get(tag[:2], NEITHER) for tag in document.tags])
    spans_by_stems: dict[tuple[str, ...], list[Span]] = defaultdict(list)
    for start, end, _ in _runs(document, token_roles):
        spans_by_stems[tuple(map(stem, document.words[start:end]))].append((start, end))
    return [
        Candidate(" ".join(words), stems, spans)
        for stems, spans in spans_by_stems.items()
        if _passes_published_filters(words := document.words[slice(*spans[0])])
    ]


def _passes_published_filters(words: list[str]) -> bool:
    return (
        all(map(is_plain_word, words))
        and sum(map(len, words)) >= MIN_CHARACTERS
        and STOP_WORDS.isdisjoint(map(str.lower, words))
    )


def _for_people(document: TaggedDocument) -> list[Candidate]:
    """Merge on case, hyphens and plurals, and show each phrase in the author's commonest spelling."""
    spans_by_text: dict[str, list[Span]] = defaultdict(list)
    votes: dict[str, float] = defaultdict(float)
    for start, end, sentence in _runs(document, roles(document)):
        text = document.words[start] if end - start == 1 else document.surface(start, end)
        spans_by_text[text].append((start, end))
        capitals_may_be_imposed = start == sentence.start or sentence.kind is BlockKind.HEADING
        votes[text] += 0.001 if capitals_may_be_imposed and not text.islower() else 1

    spellings: dict[str, list[str]] = defaultdict(list)
    for text, spans in spans_by_text.items():
        if _is_readable(document.words[slice(*spans[0])]):
            spellings[phrase_key(text)].append(text)

    candidates = []
    for texts in spellings.values():
        best = max(texts, key=votes.__getitem__)
        stems = tuple(map(stem, document.words[slice(*spans_by_text[best][0])]))
        candidates.append(Candidate(best, stems, sorted(s for text in texts for s in spans_by_text[text])))
    return candidates


def _is_readable(words: list[str]) -> bool:
    """A phrase needs one real word or abbreviation: "AI" and "C#" will do, "xi" and "J. K." will not."""
    return any(
        len(word) >= MIN_CHARACTERS or (len(word) == 2 and word.isupper() and word[1] != ".")
        for word in words
    )
