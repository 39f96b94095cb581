"""A text's tokens and sentences, by the rules of its language."""

from collections.abc import Iterator

from extractor import languages
from extractor.languages import ENGLISH
from extractor.languages.tokens import BRACKET_ESCAPES

__all__ = ["BRACKET_ESCAPES", "sentence_ends", "split", "tokenize"]


def split(text: str, language: str = ENGLISH) -> tuple[list[str], list[bool]]:
    """Return the tokens of a text, and for each whether white space or the end follows it."""
    return languages.get(language).tokens.split(text)


def tokenize(text: str, language: str = ENGLISH) -> list[str]:
    """Return the tokens that the tagger would get for this text."""
    return split(text, language)[0]


def sentence_ends(words: list[str], spaces: list[bool], language: str = ENGLISH) -> Iterator[int]:
    """Yield the position after each sentence of a block."""
    return languages.get(language).tokens.sentence_ends(words, spaces)
