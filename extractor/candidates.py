"""The one candidate selector: a language's noun phrases, under a named profile."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, repeat
from typing import Literal

from extractor.document import BlockKind
from extractor.languages import Language
from extractor.languages.shapes import MAX_WORDS, Span
from extractor.phrases import phrase_key
from extractor.tagged import TaggedDocument

__all__ = ["MAX_WORDS", "MIN_CHARACTERS", "Candidate", "Profile", "Span", "is_plain_word", "select"]

Profile = Literal["study", "paper"]

MIN_CHARACTERS = 3


@dataclass(slots=True)
class Candidate:
    text: str
    stems: tuple[str, ...]  # without those of words that only link
    spans: list[Span]  # the token positions (start, end) of its occurrences, in order

    @property
    def first(self) -> int:
        return self.spans[0][0]

    @property
    def frequency(self) -> int:
        return len(self.spans)


def select(document: TaggedDocument, profile: Profile = "study") -> list[Candidate]:
    """Return the candidates in order of first occurrence. In English, no two occurrences overlap."""
    return {"study": _for_people, "paper": _as_published}[profile](document)


def is_plain_word(word: str) -> bool:
    """The published shape filter's test of a word."""
    return len(word) > 1 and word.replace("-", "").isalnum()


def _as_published(document: TaggedDocument) -> list[Candidate]:
    """Gallina et al. (2020): merge by stems, then keep or drop by the first occurrence."""
    language, token_stems = document.language, document.content_stems
    spans_by_stems: dict[tuple[str, ...], list[Span]] = defaultdict(list)
    for start, end in language.shape.spans(document, as_published=True):
        spans_by_stems[token_stems[start:end]].append((start, end))

    candidates = []
    for stems, spans in spans_by_stems.items():
        start, end = spans[0]
        words = compress(document.words[start:end], stems)  # the nouns and adjectives
        is_kept = all(map(_is_published_word, words, repeat(language)))
        if is_kept and len(text := document.surface(start, end)) >= MIN_CHARACTERS:
            candidates.append(Candidate(text, tuple(filter(None, stems)), spans))
    return candidates


@lru_cache(maxsize=2**16)
def _is_published_word(word: str, language: Language) -> bool:
    return is_plain_word(word) and word.lower() not in language.stop_words


def _for_people(document: TaggedDocument) -> list[Candidate]:
    """Merge on case, hyphens and plurals, and show each phrase in the author's commonest spelling."""
    language, words = document.language, tuple(document.words)
    spans_by_words: dict[tuple[str, ...], list[Span]] = defaultdict(list)
    for start, end in language.shape.spans(document, as_published=False):
        spans_by_words[words[start:end]].append((start, end))

    spellings: dict[str, list[Candidate]] = defaultdict(list)
    for written, spans in spans_by_words.items():
        if any(map(_is_readable, written)):
            text = document.surface(*spans[0])
            stems = language.stems_without_links(written)
            spellings[phrase_key(text, language.code)].append(Candidate(text, stems, spans))
    capitalised = _capitalised_by_position(document)
    return [
        forms[0] if len(forms) == 1 else _merged(forms, capitalised, language) for forms in spellings.values()
    ]


def _merged(spellings: list[Candidate], capitalised: set[int], language: Language) -> Candidate:
    def votes(spelling: Candidate) -> tuple[bool, int, int]:
        by_choice = sum(spelling.text.islower() or start not in capitalised for start, _ in spelling.spans)
        return not language.shape.is_inflected(spelling.text), by_choice, spelling.frequency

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
