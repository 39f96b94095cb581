"""The one candidate selector: optional adjectives, then nouns, under a named profile."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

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

_ROLE_OF_TAG = {"NN": NOUN, "JJ": MODIFIER}


@dataclass(slots=True)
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


def _runs(sentences: list[Sentence], token_roles: str) -> Iterator[Span]:
    """The maximal runs of modifiers and then nouns within a sentence, unless they are too long."""
    codes = np.frombuffer((token_roles + NEITHER).encode(), np.uint8)
    noun, modifier = codes == ord(NOUN), codes == ord(MODIFIER)
    continues = np.r_[False, (modifier[:-1] & (modifier | noun)[1:]) | (noun[:-1] & noun[1:])]
    continues[[sentence.start for sentence in sentences]] = False
    cuts = np.flatnonzero(~continues)
    starts, ends = cuts[:-1], cuts[1:]
    kept = noun[ends - 1] & (ends - starts <= MAX_WORDS)
    return zip(starts[kept].tolist(), ends[kept].tolist(), strict=True)


def _as_published(document: TaggedDocument) -> list[Candidate]:
    """Gallina et al. (2020): merge by stems, then keep or drop by the first occurrence."""
    role_of = {tag: _ROLE_OF_TAG.get(tag[:2], NEITHER) for tag in set(document.tags)}
    token_roles = "".join(map(role_of.__getitem__, document.tags))
    token_stems = document.content_stems
    spans_by_stems: dict[tuple[str, ...], list[Span]] = defaultdict(list)
    for start, end in _runs(document.sentences, token_roles):
        spans_by_stems[token_stems[start:end]].append((start, end))

    candidates = []
    for stems, spans in spans_by_stems.items():
        start, end = spans[0]
        words = document.words[start:end]
        if all(map(_is_published_word, words)) and len(text := " ".join(words)) >= MIN_CHARACTERS:
            candidates.append(Candidate(text, stems, spans))
    return candidates


@lru_cache(maxsize=2**16)
def _is_published_word(word: str) -> bool:
    return is_plain_word(word) and word.lower() not in STOP_WORDS


def _for_people(document: TaggedDocument) -> list[Candidate]:
    """Merge on case, hyphens and plurals, and show each phrase in the author's commonest spelling."""
    words = tuple(document.words)
    spans_by_words: dict[tuple[str, ...], list[Span]] = defaultdict(list)
    for start, end in _runs(document.sentences, roles(document)):
        spans_by_words[words[start:end]].append((start, end))

    spellings: dict[str, list[Candidate]] = defaultdict(list)
    for written, spans in spans_by_words.items():
        if any(map(_is_readable, written)):
            text = document.surface(*spans[0])
            spellings[phrase_key(text)].append(Candidate(text, tuple(map(stem, written)), spans))
    capitalised = _capitalised_by_position(document)
    return [forms[0] if len(forms) == 1 else _merged(forms, capitalised) for forms in spellings.values()]


def _merged(spellings: list[Candidate], capitalised: set[int]) -> Candidate:
    def votes(spelling: Candidate) -> tuple[int, int]:
        by_choice = sum(spelling.text.islower() or start not in capitalised for start, _ in spelling.spans)
        return by_choice, spelling.frequency

    best = max(spellings, key=votes)
    return Candidate(best.text, best.stems, sorted(span for each in spellings for span in each.spans))


def _capitalised_by_position(document: TaggedDocument) -> set[int]:
    """Where capitals say little about a spelling: in headings, and at the start of a sentence."""
    return {
        position
        for start, end, kind in document.sentences
        for position in range(start, end if kind is BlockKind.HEADING else start + 1)
    }


def _is_readable(word: str) -> bool:
    """A phrase needs one real word or abbreviation: "AI" and "C#" will do, "xi" and "J. K." will not."""
    return len(word) >= MIN_CHARACTERS or (len(word) == 2 and word.isupper() and word[1] != ".")
