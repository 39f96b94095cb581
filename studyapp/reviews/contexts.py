"""A phrase in its sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from extractor import languages
from extractor.languages import ENGLISH, Tokens
from studyapp.models import Phrase

REACH = 180  # characters shown on either side, at most
# A stop after a single letter or a usual abbreviation ends no sentence. The space comes first for speed.
_BOUNDARY = re.compile(
    r"\s(?:(?<=\n)|(?<=[.!?].)(?<!\b\w\..)(?<!\bal\..)(?<!\bFig\..)(?<!\bvs\..)(?=[\"“(]?[A-Z]))"
)
_AFTER_A_SIGN = re.compile(r"\s(?:(?<=\n)|(?<=[.!?»«”“)].))")
_NEIGHBOURHOOD = 60  # characters that show whether a sentence ends


class Context(NamedTuple):
    before: str
    match: str
    after: str


def contexts_of(phrase: Phrase, text: str, most: int = 3, language: str = ENGLISH) -> list[Context]:
    """The first few distinct sentences of the document's `text` that hold the phrase."""
    sentences: dict[str, Context] = {}
    for span in phrase.spans:
        context = _around(text, span, language)
        sentences.setdefault("".join(context), context)
        if len(sentences) == most:
            break
    return list(sentences.values())


def _around(text: str, span: Sequence[int], language: str) -> Context:
    start, end = span
    left, right = max(start - REACH, 0), end + REACH
    before, after = text[left:start], text[end:right]
    if boundaries := list(_boundaries(text, left, start + 1, language)):
        before = text[boundaries[-1].end() : start]
    elif left > 0:
        before = "… " + before.partition(" ")[2]
    if boundary := next(_boundaries(text, end, right, language), None):
        after = text[end : boundary.start()]
    elif right < len(text):
        after = after.rpartition(" ")[0] + " …"
    return Context(before, text[start:end], after)


def _boundaries(text: str, start: int, end: int, language: str) -> Iterator[re.Match[str]]:
    """The white space between sentences. A review goes on even if its language's plug-in has gone."""
    if language == ENGLISH or language not in languages.codes():
        return _BOUNDARY.finditer(text, start, end)
    tokens = languages.get(language).tokens
    spaces = _AFTER_A_SIGN.finditer(text, start, end - 1)
    return (space for space in spaces if space[0] == "\n" or _ends_sentence(text, space.start(), tokens))


def _ends_sentence(text: str, at: int, tokens: Tokens) -> bool:
    before, after = (
        text[max(at - _NEIGHBOURHOOD, 0) : at].split()[-3:],
        text[at : at + _NEIGHBOURHOOD].split()[:1],
    )
    words, spaces = tokens.split(" ".join(before + after))
    return len(words) - len(tokens.split("".join(after))[0]) in tokens.sentence_ends(words, spaces)
