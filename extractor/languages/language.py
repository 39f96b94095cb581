"""All that keyjury needs to know of a language."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import filterfalse
from typing import Any

from extractor.languages.shapes import Shape
from extractor.languages.tokens import Tokens


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True)
class Pipeline:
    """A spaCy pipeline. With the checksum of conda-forge's package, it is fetched when it is first needed."""

    name: str
    version: str = "3.8.0"
    sha256: str = ""
    penn_tags: bool = False  # read its tagger's Penn tags, and not its universal parts of speech


@dataclass(frozen=True)
class Stemmer:
    name: str  # as it stands in a score's signature
    stem: Callable[[str], str]  # of a word in any letter case
    spelling: Callable[[str], str] = str  # what `stem` does first, and all that gold which is stemmed needs

    @classmethod
    def snowball(cls, algorithm: str, spelling: Callable[[str], str] = str) -> "Stemmer":
        """NLTK's Snowball stemmer, which gets each word in lower case and in one `spelling`."""

        def spelled(word: str) -> str:
            return spelling(unicodedata.normalize("NFC", word.lower()).replace("’", "'"))

        stem = lru_cache(maxsize=2**18)(lambda word: _snowball(algorithm).stem(spelled(word)))
        return cls(f"nltk-snowball-{algorithm}", stem, spelled)


@cache
def _snowball(algorithm: str) -> Any:
    from nltk.stem.snowball import SnowballStemmer  # NLTK is slow to import

    return SnowballStemmer(algorithm)


@dataclass(frozen=True)
class Labels:
    """The words that mark a paper's parts. Each is a regular expression, and letter case does not matter."""

    abstract: str
    keywords: str
    references: str
    introduction: str
    contents: str
    caption: str
    thanks: str
    appendix: str  # and any other heading that may follow the references


@dataclass(frozen=True, eq=False)
class Language:
    code: str  # ISO 639-1
    name: str  # in English
    pipeline: Pipeline
    tokens: Tokens
    stemmer: Stemmer
    #: From a case-folded word to the form that it shares with its plural. Phrases are pooled on that.
    singular: Callable[[str], str]
    stop_words: frozenset[str]
    #: Those that no line ends a sentence with, and that titles leave in lower case.
    minor_words: frozenset[str]
    shape: Shape
    labels: Labels
    conjunctions: tuple[str, ...]  # "and" first
    tesseract: str  # the name of its data for OCR
    letters: str = ""  # besides a to z, in lower case
    capitalises_nouns: bool = False
    hyphenates_compounds: bool = True  # as in "mots-clés", and unlike "Sprachmodell"
    default_model: str = "kea"  # the best on the one benchmark outside English
    #: Writes a phrase in a letter case that gives no extractor away.
    plain_case: Callable[[str], str] = str.lower

    def stem_phrase(self, phrase: str, stemmed: bool = False) -> str:
        words = self.tokens.words(phrase.lower())
        return " ".join(map(self.stemmer.spelling if stemmed else self.stemmer.stem, words))

    def stems_without_links(self, words: Iterable[str]) -> tuple[str, ...]:
        kept = filterfalse(self.is_link, words) if self.shape.link_words else words
        return tuple(map(self.stemmer.stem, kept))

    def is_link(self, word: str) -> bool:
        return word.lower().replace("’", "'") in self.shape.link_words
