"""The languages that keyjury reads: a module each, and those that other packages add."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points

from extractor import wording
from extractor.errors import KeyjuryError
from extractor.languages.language import Labels, Language, Pipeline, Stemmer, word_set
from extractor.languages.mending import TrailingAdjectives
from extractor.languages.names import NAMES
from extractor.languages.shapes import NounPhrases
from extractor.languages.tokens import Tokens

__all__ = [
    "ENGLISH", "Labels", "Language", "NounPhrases", "Pipeline", "Stemmer", "Tokens", "TrailingAdjectives",
    "UnknownLanguage", "code_of", "codes", "get", "listed", "name_of", "parse", "word_set", "working",
]  # fmt: skip

ENGLISH = "en"
PLUGIN_GROUP = "keyjury.languages"

# Each module has a `LANGUAGE`, and is imported when that is first needed.
_BUILT_IN = {"en": "english", "fr": "french", "de": "german", "es": "spanish", "pt": "portuguese"}


class UnknownLanguage(KeyjuryError):
    """A language that neither keyjury nor a plug-in has."""


def codes() -> list[str]:
    """The ISO 639-1 codes of the built-in languages, then those of installed plug-ins."""
    return [*_BUILT_IN, *_plugins()]


@cache
def get(code: str) -> Language:
    if code in _BUILT_IN:
        return import_module(f"{__name__}.{_BUILT_IN[code]}").LANGUAGE
    if code in _plugins():
        return _import_plugin(_plugins()[code])
    raise _unknown(code)


@cache
def working() -> tuple[Language, ...]:
    """Every language but those of broken plug-ins, which must not stop the reading of the others."""
    found = []
    for code in codes():
        with suppress(UnknownLanguage):
            found.append(get(code))
    return tuple(found)


def parse(text: str) -> str:
    """The code of a language that keyjury has, from "fr", "FR", "fr-CA", "fra", "French" or "Français"."""
    code = code_of(text)
    if code not in _BUILT_IN and code not in _plugins():
        raise _unknown(code)
    return code


def code_of(text: str) -> str:
    """As `parse`, for any language. What names none comes back in lower case."""
    written = re.sub(r"(?<=^\w\w)\w?[-_][\w-]+$", "", text.strip().lower())
    return next((code for code, names in NAMES.items() if written in names.lower().split()), written)


def name_of(code: str) -> str:
    if code in NAMES:
        return NAMES[code].split()[0]
    return get(code).name if code in _plugins() else code


def listed(some: Iterable[str], joiner: str = "and") -> str:
    """Languages by name, as in "English, French and German"."""
    return wording.listed(map(name_of, some), joiner)


def _unknown(code: str) -> UnknownLanguage:
    what = f"does not read {name_of(code)}" if code in NAMES else f"has no language “{code[:40]}”"
    choices = ", ".join(f"{each} ({name_of(each)})" for each in codes())
    return UnknownLanguage(f"This keyjury {what}. Choose from {choices}, or install a plug-in for it.")


@cache
def _plugins() -> dict[str, EntryPoint]:
    """A plug-in cannot replace a built-in language, which would change what stored results mean."""
    return {point.name: point for point in entry_points(group=PLUGIN_GROUP) if point.name not in _BUILT_IN}


def _import_plugin(plugin: EntryPoint) -> Language:
    about = f"The language plug-in {plugin.name} ({plugin.value})"
    try:
        language = plugin.load()
    except Exception as error:  # a third party's import can fail in any way
        raise UnknownLanguage(f"{about} cannot be imported: {error}. Repair or uninstall it.") from error
    if not isinstance(language, Language) or language.code != plugin.name:
        raise UnknownLanguage(f"{about} must be a `Language` whose code is {plugin.name!r}.")
    return language
