"""A phrase in its sentences."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from studyapp.models import Phrase

REACH = 180  # characters shown on either side, at most
# A stop after a single letter or a usual abbreviation ends no sentence. The space comes first for speed.
_BOUNDARY = re.compile(
    r"\s(?:(?<=\n)|(?<=[.!?].)(?<!\b\w\..)(?<!\bal\..)(?<!\bFig\..)(?<!\bvs\..)(?=[\"“(]?[A-Z]))"
)


class Context(NamedTuple):
    before: str
    match: str
    after: str


def contexts_of(phrase: Phrase, text: str, most: int = 3) -> list[Context]:
    """The first few distinct sentences of the document's `text` that hold the phrase."""
    sentences: dict[str, Context] = {}
    for span in phrase.spans:
        context = _around(text, span)
        sentences.setdefault("".join(context), context)
        if len(sentences) == most:
            break
    return list(sentences.values())


def _around(text: str, span: Sequence[int]) -> Context:
    start, end = span
    left, right = max(start - REACH, 0), end + REACH
    before, after = text[left:start], text[end:right]
    if boundaries := list(_BOUNDARY.finditer(text, left, start + 1)):
        before = text[boundaries[-1].end() : start]
    elif left > 0:
        before = "… " + before.partition(" ")[2]
    if boundary := _BOUNDARY.search(text, end, right):
        after = text[end : boundary.start()]
    elif right < len(text):
        after = after.rpartition(" ")[0] + " …"
    return Context(before, text[start:end], after)
