"""The one phrase normaliser: which spellings people see as the same phrase, and where they occur."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat

from extractor import languages
from extractor.languages import ENGLISH

NORMALISER_VERSION = 1

_HYPHENS = "-‐‑–"
_WORD = r"[A-Za-z][#*](?!\w)|[\w\u0300-\u036f]+(?:\+\+|\+(?!\w))?"  # with the signs of C#, A*, C++ and CD4+
_WORDS = re.compile(_WORD)
_UNITS = re.compile(rf"{_WORD}|\n\n|[^{_HYPHENS}\s]")  # a blank line is a unit, so no phrase spans two blocks
_SEPARATORS = re.compile(f"[{_HYPHENS}]+")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,}s")


def phrase_key(text: str, language: str = ENGLISH) -> str:
    """Return the form shared by spellings that differ only in case, hyphens and plurals."""
    words = languages.get(language).tokens.closed_up(text).split()
    return " ".join(filter(None, map(_word_key, words, repeat(language))))


@lru_cache(maxsize=2**15)
def _word_key(word: str, language: str) -> str:
    spaced = _SEPARATORS.sub(" ", word.replace("’", "'")).strip()
    return _WORDS.sub(lambda part: _normal(part[0], language), spaced)


@lru_cache(maxsize=2**15)
def _normal(unit: str, language: str) -> str:
    if _PLURAL_ACRONYM.fullmatch(unit):
        unit = unit[:-1]
    return languages.get(language).singular(unicodedata.normalize("NFC", unit.casefold()).replace("’", "'"))


@dataclass(slots=True)
class _Node:
    """A node of a trie over normalised words, with the keys of the phrases that end at it."""

    children: dict[str, "_Node"] = field(default_factory=dict)
    keys: list[str] = field(default_factory=list)


def locate(text: str, phrases: Iterable[str], language: str = ENGLISH) -> dict[str, list[tuple[int, int]]]:
    """Map each phrase's key to the character offsets of all its occurrences in `text`, in order."""
    root = _Node()
    found: dict[str, list[tuple[int, int]]] = {}
    for phrase in phrases:
        if (key := phrase_key(phrase, language)) not in found:
            found[key] = []
            _leaf(root, phrase, language).keys.append(key)

    begun: list[tuple[int, _Node]] = []
    for match in _UNITS.finditer(text):
        unit = _normal(match[0], language)
        begun.append((match.start(), root))
        begun = [(start, node.children[unit]) for start, node in begun if unit in node.children]
        for start, node in begun:
            for key in node.keys:
                found[key].append((start, match.end()))
    return found


def _leaf(node: _Node, phrase: str, language: str) -> _Node:
    for unit in _UNITS.findall(" ".join(phrase.split())):
        node = node.children.setdefault(_normal(unit, language), _Node())
    return node
