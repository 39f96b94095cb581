"""The language that a document is being read in, for the many rules that depend on its words."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict
from functools import lru_cache
from string import Template

from extractor import languages
from extractor.languages import ENGLISH, Language

_code = ContextVar("language", default=ENGLISH)


@contextmanager
def reading_in(language: str) -> Iterator[None]:
    token = _code.set(language)
    try:
        yield
    finally:
        _code.reset(token)


def current() -> Language:
    return languages.get(_code.get())


def is_english() -> bool:
    return _code.get() == ENGLISH


def localised(template: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """A regular expression whose `$lower`, `$upper`, `$and`, `$quotes` and labels are the language's."""
    return lambda: _compiled(template, flags, _code.get())


def is_label(name: str, *parts: str) -> bool:
    """Whether a heading's name is one of these parts of a paper, such as "abstract"."""
    return bool(_compiled("|".join(f"${part}" for part in parts), re.IGNORECASE, _code.get()).fullmatch(name))


@lru_cache(maxsize=512)
def _compiled(template: str, flags: int, code: str) -> re.Pattern[str]:
    """Outside English, a paper often repeats its abstract and keywords in other languages."""
    language = languages.get(code)
    labels = [asdict(each.labels) for each in ([language] if code == ENGLISH else languages.working())]
    values = {part: f"(?i:{'|'.join(each[part] for each in labels)})" for part in labels[0]}
    values |= {
        "lower": f"a-z{language.letters}",
        "upper": "A-Z" + "".join(letter.upper() for letter in language.letters if len(letter.upper()) == 1),
        "and": language.conjunctions[0],
        "quotes": language.tokens.closing_quotes,
    }
    return re.compile(Template(template).safe_substitute(values), flags)
