"""A language model's verdicts, from its answer. One that is not whole and clear is refused as a whole."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from analysis.study.verdicts import Scale
from extractor.models.remote.replies import MalformedReply, excerpt

_REMEDY = "Try structured=true, a lower count or a larger model."
_OPENING = re.compile(r'(\[\s*)?\{\s*"')
_QUOTES = str.maketrans("‘’“”", "''\"\"")


def verdicts_in(answer: str, scale: Scale, phrases: Sequence[str]) -> dict[str, str]:
    """The key of each phrase's verdict. A phrase is known by its words, never by its place."""
    names = [(phrase, phrase) for phrase in phrases]
    keys = [(name, verdict.key) for verdict in scale for name in (verdict.key, verdict.label)]
    given = [
        (_meant(phrase, names, "phrase"), key if key in scale.keys else _meant(key, keys, "verdict"))
        for value in _json_values(answer)
        for phrase, key in _pairs(value)
    ]
    if not given:
        raise MalformedReply(f"no JSON object of verdicts in {excerpt(answer, 80)!r}", _REMEDY)
    times = Counter(phrase for phrase, _ in given)
    for phrase in phrases:
        if times[phrase] != 1:
            raise MalformedReply(f"{times[phrase] or 'no'} verdicts on {excerpt(phrase, 80)!r}", _REMEDY)
    return dict(given)


def _json_values(answer: str) -> Iterator[Any]:
    """Even inside a code fence or prose. An object is a tuple of pairs, which keeps a repeated field."""
    decoder, end = json.JSONDecoder(object_pairs_hook=tuple), 0
    while opening := _OPENING.search(answer, end):
        try:
            value, end = decoder.raw_decode(answer, opening.start())
        except (ValueError, RecursionError):
            raise MalformedReply(f"broken JSON in {excerpt(answer, 80)!r}", _REMEDY) from None
        yield value


def _pairs(value: Any) -> list[tuple[Any, Any]]:
    """Besides the form that was asked for, models write lists of records, and wrap either in a field."""
    match value:
        case list():
            return [pair for entry in value for pair in _pairs(entry)]
        case tuple([("verdicts", list() | tuple() as inner)]):
            return _pairs(inner)
        case tuple([("phrase", phrase), ("verdict", verdict)]):
            return [(phrase, verdict)]
        case tuple():
            return list(value)
    raise MalformedReply("an entry that is no phrase with a verdict", _REMEDY)


def _meant(name: Any, known: Sequence[tuple[str, str]], noun: str) -> str:
    """What `name` stands for. Case, spaces and the form of quotes may differ, where that leaves no doubt."""
    for form in (str, _plain) if isinstance(name, str) else ():
        if len(meant := {value for spelling, value in known if form(spelling) == form(name)}) == 1:
            return meant.pop()
    raise MalformedReply(f"a {noun} that it was not given: {excerpt(str(name), 80)!r}", _REMEDY)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_QUOTES).casefold().split())
