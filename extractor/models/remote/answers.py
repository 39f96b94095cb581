"""Phrases from a language model's answer, which seldom keeps to the form that it was asked for."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from extractor.models.remote.replies import MalformedReply, excerpt, parse_json, phrases_in

MOST_WORDS = 10  # more make a sentence, not a phrase
_MOST_OPENINGS = 20
_THINKING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])[ \t]+(.+)$", re.MULTILINE)
_EXPLANATION = re.compile(r":[* ]| [-–—] ")
_REMEDY = "Try structured=true, a higher max_tokens, another prompt or a larger model."


def phrases_in_completion(reply: str) -> list[str]:
    match parse_json(reply):
        case {"choices": [{"message": {"content": str() | None as answer}}, *_]}:
            return phrases_in_answer(answer or "")
    remedy = "Check that the url is that of an OpenAI-compatible API; it usually ends in /v1."
    raise MalformedReply(f"not a chat completion: {excerpt(reply, 80)!r}", remedy)


def phrases_in_answer(answer: str) -> list[str]:
    """Take the first JSON list of phrases, or else the items of a list with bullets or numbers."""
    answer = _THINKING.sub("", answer).strip()
    if "".join(answer.strip("`").removeprefix("json").split()) in ("[]", '{"keyphrases":[]}'):
        return []
    for reading in _readings(answer):
        with suppress(MalformedReply):
            if phrases := [text for text, _ in phrases_in(reading) if len(text.split()) <= MOST_WORDS]:
                return phrases
    raise MalformedReply(f"no list of phrases in the answer {excerpt(answer, 80)!r}", _REMEDY)


def _readings(answer: str) -> Iterator[Any]:
    for opening in list(re.finditer(r"\[", answer))[:_MOST_OPENINGS]:
        yield list(_json_items(answer, opening.end()))
    yield [_EXPLANATION.split(item)[0].strip(' \r*`"“”.,;') for item in _LIST_ITEM.findall(answer)]


def _json_items(answer: str, position: int) -> Iterator[Any]:
    """The whole items of a JSON list, which the token limit may have cut short."""
    decoder, separator = json.JSONDecoder(), re.compile(r"[\s,]*")
    with suppress(ValueError, RecursionError):
        while gap := separator.match(answer, position):
            item, position = decoder.raw_decode(answer, gap.end())
            yield item
