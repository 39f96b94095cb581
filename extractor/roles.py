"""A released import path."""

from extractor.languages.english.roles import MODIFIER, NEITHER, NOUN, roles

__all__ = ["MODIFIER", "NEITHER", "NOUN", "roles"]
