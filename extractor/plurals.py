"""A released import path."""

from extractor.languages.english.plurals import singular

__all__ = ["singular"]
