"""A released import path."""

from extractor.languages.english.stopwords import STOP_WORDS

__all__ = ["STOP_WORDS"]
