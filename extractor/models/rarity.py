"""A stand-in for IDF, in a language of which no documents were counted."""

import math
from functools import cache

import numpy as np

from extractor.languages import Language
from extractor.languages.dictionaries import word_counts

_DOCUMENT_WORDS = 1_000
_RAREST = 1 / 10_000  # of documents


def estimated_idf(phrases: list[str], language: Language) -> np.ndarray:
    """From the chance that a document has each of a phrase's words, were they drawn as in everyday speech."""
    shares = [
        math.prod(_share(word, language) for word in language.tokens.words(phrase.lower()))
        for phrase in phrases
    ]
    return -np.log2(np.maximum(shares, _RAREST))


def _share(word: str, language: Language) -> float:
    if language.is_link(word):
        return 1
    counts = word_counts(language.code)
    count = max(counts.get(form, 0) for form in (word, word.removesuffix("s"), language.singular(word)))
    return -math.expm1(-_DOCUMENT_WORDS * count / _total(language.code))


@cache
def _total(language: str) -> int:
    return sum(word_counts(language).values()) or 1
