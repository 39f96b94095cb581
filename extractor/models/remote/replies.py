"""Phrases from the JSON that a service sends."""

import json
import sys
from typing import Any

from extractor.protocol import Keyphrase
from extractor.readers.cleaning import tidy

LONGEST_PHRASE = 200  # characters
_LIST_FIELDS = ("phrases", "keyphrases", "keywords", "predictions")
_TEXT_FIELDS = ("phrase", "keyphrase", "keyword", "text")
_REMEDY = 'It must send a JSON list of phrases, best first, or {"phrases": [...]}.'


class MalformedReply(Exception):
    def __init__(self, fault: str, remedy: str = _REMEDY) -> None:
        self.fault, self.remedy = fault, remedy


def excerpt(text: str, length: int = 300) -> str:
    """The start of what a service said, safe to print on one line."""
    line = tidy(text[: 10 * length])
    return line if len(line) <= length else line[:length] + "…"


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise MalformedReply(f"not JSON: {excerpt(text, 80)!r}", "Check the url.") from None


def phrases_in(reply: Any) -> list[Keyphrase]:
    """The phrases in the order sent, without repeats. Unless all have scores, each scores 1 / rank."""
    if isinstance(reply, dict):
        reply = next((reply[field] for field in _LIST_FIELDS if field in reply), None)
    if not isinstance(reply, list):
        raise MalformedReply("no list of phrases")
    distinct: dict[str, tuple[str, Any]] = {}
    for text, score in map(_entry, reply):
        if any(map(str.isalnum, text)) and len(text) <= LONGEST_PHRASE:
            distinct.setdefault(text.casefold(), (text, score))
    if reply and not distinct:
        raise MalformedReply("only blank or overlong phrases")
    if all(_is_score(score) for _, score in distinct.values()):
        return [Keyphrase(text, float(score)) for text, score in distinct.values()]
    return [Keyphrase(text, 1 / rank) for rank, (text, _) in enumerate(distinct.values(), 1)]


def _entry(entry: Any) -> tuple[str, Any]:
    match entry:
        case str(text):
            return tidy(text), None
        case [str(text), int(score) | float(score)]:
            return tidy(text), score
        case dict() if texts := [entry[f] for f in _TEXT_FIELDS if isinstance(entry.get(f), str)]:
            return tidy(texts[0]), entry.get("score")
    raise MalformedReply("an entry that is not a phrase")


def _is_score(score: Any) -> bool:
    return isinstance(score, int | float) and abs(score) <= sys.float_info.max
