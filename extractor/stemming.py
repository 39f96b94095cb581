"""Stems, which decide whether a phrase matches the gold."""

from extractor import languages
from extractor.languages import ENGLISH
from extractor.languages.english.porter import stem

__all__ = ["stem", "stem_phrase"]


def stem_phrase(phrase: str, stemmed: bool = False, language: str = ENGLISH) -> str:
    """The form in which phrases are compared. Stemming twice changes words, so say if it is `stemmed`."""
    return languages.get(language).stem_phrase(phrase, stemmed)
