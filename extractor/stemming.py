"""Porter stems, which decide whether a phrase matches the gold."""

from collections.abc import Callable
from functools import cache, lru_cache

from extractor.quick_imports import import_from_nltk


@lru_cache(maxsize=2**18)
def stem(word: str) -> str:
    """Lower-case a word and stem it with NLTK's Porter stemmer in its default mode."""
    return _porter()(word.lower())


def stem_phrase(phrase: str, stemmed: bool = False) -> str:
    """The form in which phrases are compared. Stemming twice changes words, so say if it is `stemmed`."""
    words = phrase.lower().split()
    return " ".join(words if stemmed else map(stem, words))


@cache
def _porter() -> Callable[[str], str]:
    return import_from_nltk("nltk.stem.porter").PorterStemmer().stem
