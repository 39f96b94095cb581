"""Phrases from a language model's answer, which seldom keeps to the form that it was asked for."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from extractor.models.remote.completions import answer_in, without_thinking
from extractor.models.remote.replies import MalformedReply, excerpt, phrases_in

MOST_WORDS = 10  # more make a sentence, not a phrase
_MOST_OPENINGS = 20
_LONGEST_PREAMBLE = 200  # characters
_LIST_ITEM = re.compile(r"^[ \t]*(?:[-*•]|\d+[.)])[ \t]+(.+)$", re.MULTILINE)
_EXPLANATION = re.compile(r":[* ]| [-–—] ")
_REMEDY = "Try structured=true, a higher max_tokens, another prompt or a larger model."


def phrases_in_completion(reply: str) -> list[str]:
    return phrases_in_answer(answer_in(reply))


def phrases_in_answer(answer: str) -> list[str]:
    """Take the first JSON list of phrases, or else the items of a list with bullets or numbers."""
    answer = without_thinking(answer).strip()
    if "".join(answer.strip("`").removeprefix("json").split()) in ("[]", '{"keyphrases":[]}'):
        return []
    if phrases := _first_list(_readings(answer)):
        return phrases
    raise MalformedReply(f"no list of phrases in the answer {excerpt(answer, 80)!r}", _REMEDY)


def phrases_before_cut(answer: str) -> list[str]:
    """The phrases that were finished when the answer was cut off.

    A list far into the text is not taken: some servers leave out <think>, so it may be a draft.
    """
    openings = re.finditer(r"\[", answer[:_LONGEST_PREAMBLE])
    readings = [list(_json_items(answer, opening.end())) for opening in openings]
    if _LIST_ITEM.search(answer[:_LONGEST_PREAMBLE]):
        readings.append(_listed_items(answer.rpartition("\n")[0]))
    return _first_list(readings)


def _first_list(readings: Iterable[list[Any]]) -> list[str]:
    for reading in readings:
        with suppress(MalformedReply):
            if phrases := [text for text, _ in phrases_in(reading) if len(text.split()) <= MOST_WORDS]:
                return phrases
    return []


def _readings(answer: str) -> Iterator[Any]:
    for opening in list(re.finditer(r"\[", answer))[:_MOST_OPENINGS]:
        yield list(_json_items(answer, opening.end()))
    yield _listed_items(answer)


def _listed_items(answer: str) -> list[str]:
    return [_EXPLANATION.split(item)[0].strip(' \r*`"“”.,;') for item in _LIST_ITEM.findall(answer)]


def _json_items(answer: str, position: int) -> Iterator[Any]:
    """The whole items of a JSON list, which the token limit may have cut short."""
    decoder, separator = json.JSONDecoder(), re.compile(r"[\s,]*")
    with suppress(ValueError, RecursionError):
        while gap := separator.match(answer, position):
            item, position = decoder.raw_decode(answer, gap.end())
            yield item
