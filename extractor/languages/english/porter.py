"""Porter stems."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

# Two short cuts past the slow stemmer: every rule of Porter's needs one of these endings, and the first
# rule only drops a plural's s (NLTK lists exceptions among short words and those in -eds and -ings).
_ENDINGS = (
    "s", "e", "y", "i", "ed", "ing", "al", "ful", "ll", "er", "ator", "ion", "ism", "ic", "ant", "ent", "ou",
)  # fmt: skip
_PLAIN_PLURAL = re.compile(r".{5,}(?<!s)(?<!ie)(?<!sse)(?<!ed)(?<!ing)s")


@lru_cache(maxsize=2**18)
def stem(word: str) -> str:
    """Lower-case a word and stem it with NLTK's Porter stemmer in its default mode."""
    if word != (lower := word.lower()):
        return stem(lower)
    if _PLAIN_PLURAL.fullmatch(word):
        return stem(word[:-1])
    return _porter()(word) if word.endswith(_ENDINGS) else word


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer  # NLTK is slow to import

    return PorterStemmer().stem
