"""What counts as an English word."""

import functools
import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


LETTERS = re.compile(r"[^\W\d_]+")
# A line that ends with one of these is in the middle of a sentence, and titles leave them in lower case.
MINOR_WORDS = word_set(
    "a an and are as at be between by for from has have in into is its not of on or our over than that "
    "the their these this through to under using versus via vs was we were when which with without"
)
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
def _dictionary() -> dict[str, int]:
    from spellchecker import SpellChecker

    return dict.fromkeys(_RESEARCH_WORDS, _RARE + 1) | SpellChecker(language="en").word_frequency.dictionary


@functools.lru_cache(maxsize=2**15)
def is_word(word: str) -> bool:
    """Whether the dictionary lists the word or its singular, in American or British spelling."""
    word, known = word.lower(), _dictionary()
    if word in known or (len(word) > 4 and word.endswith("s") and word[:-1] in known):
        return True
    return len(word) > 4 and any(british.sub(american, word) in known for british, american in _BRITISH)


def is_common(word: str) -> bool:
    return _dictionary().get(word.lower(), 0) > _RARE


def is_compound(word: str) -> bool:
    """Whether two words of four letters or more make this one: no dictionary lists every "flowfield"."""
    cuts = range(4, len(word) - 3) if len(word) < 30 else ()
    return any(is_word(word[:cut]) and is_word(word[cut:]) for cut in cuts)


def english_share(text: str) -> float:
    """The share of dictionary words among those of three letters or more; 0 if there are none."""
    words = [word for word in LETTERS.findall(text) if len(word) > 2]
    return sum(map(is_word, words)) / len(words) if words else 0.0
