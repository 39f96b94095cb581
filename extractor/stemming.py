"""Porter stems, which decide whether a phrase matches the gold."""

from collections.abc import Callable
from functools import cache, lru_cache


@lru_cache(maxsize=2**18)
def stem(word: str) -> str:
    """Lower-case a word and stem it with NLTK's Porter stemmer in its default mode."""
    return _porter()(word.lower())


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return PorterStemmer().stem
