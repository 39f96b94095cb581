"""What counts as a word, in the language that is being read."""

import functools
import re

from extractor import languages
from extractor.languages import ENGLISH, word_set
from extractor.languages.dictionaries import word_counts
from extractor.readers.localisation import current

__all__ = [
    "LETTERS", "MINOR_WORDS", "english_share", "is_common", "is_compound", "is_word", "word_set",
    "word_share",
]  # fmt: skip

LETTERS = re.compile(r"[^\W\d_]+")
MINOR_WORDS = languages.get(ENGLISH).minor_words
# Everyday words of research that a general dictionary lacks.
_RESEARCH_WORDS = word_set(
    "backend baseline benchmarking codebase config configurable dataflow dataset filename filesystem "
    "hardcoded keyphrase lookup metadata namespace offline overfit overfitting runtime smartphone testbed "
    "timestamp toolkit tradeoff underfitting webpage website whitespace workflow workload"
)
_RARE = 50  # the count that the dictionary gives a word which it knows only from word lists
_BRITISH = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=..[iy])s(?=e[drs]?$|ers$|ing$|ation|able$)", "z"),
        (r"(?<=..)our", "or"),
        (r"(?<=[bt])re(?=s?$)", "er"),
        (r"ll(?=ed$|ing$|ers?$)", "l"),
        (r"[ao]e", "e"),
    ]
]


@functools.cache
def _dictionary(language: str) -> dict[str, int]:
    counts = word_counts(language)
    return dict.fromkeys(_RESEARCH_WORDS, _RARE + 1) | counts if language == ENGLISH else counts


def is_word(word: str) -> bool:
    return _is_listed(word, current().code)


@functools.lru_cache(maxsize=2**15)
def _is_listed(word: str, language: str) -> bool:
    """Whether the dictionary lists the word or its singular; in English, in American or British spelling."""
    word, known = word.lower(), _dictionary(language)
    if word in known or (len(word) > 4 and word.endswith("s") and word[:-1] in known):
        return True
    if language != ENGLISH:
        return len(word) > 4 and word.endswith("s") and languages.get(language).singular(word) in known
    return len(word) > 4 and any(british.sub(american, word) in known for british, american in _BRITISH)


def is_common(word: str) -> bool:
    return _dictionary(current().code).get(word.lower(), 0) > _RARE


def is_compound(word: str) -> bool:
    """Whether two words of four letters or more make this one: no dictionary lists every "flowfield"."""
    cuts = range(4, len(word) - 3) if len(word) < 30 else ()
    return any(is_word(word[:cut]) and is_word(word[cut:]) for cut in cuts)


def word_share(text: str, language: str = "") -> float:
    """The share of dictionary words among those of three letters or more; 0 if there are none."""
    words, code = [word for word in LETTERS.findall(text) if len(word) > 2], language or current().code
    return sum(_is_listed(word, code) for word in words) / len(words) if words else 0.0


def english_share(text: str) -> float:
    return word_share(text, ENGLISH)
