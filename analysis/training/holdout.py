"""Set documents aside, so that the old and the new model meet on text that neither was taught here."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from analysis.training import minimums
from analysis.training.sources import Source
from extractor.protocol import Example

MOST_HELD_OUT = 500


@dataclass(frozen=True)
class Division:
    """Iterating gives the examples to train on. Copies of one text all fall on the same side."""

    source: Source
    held_out: list[Example]

    def __iter__(self) -> Iterator[Example]:
        if not self.held_out:
            return iter(self.source.train)
        held = set(map(_digest, self.held_out))
        return (example for example in self.source.train if _digest(example) not in held)


def divide(source: Source, share: float) -> Division:
    """Hold out the validation split if there is one, or else `share` of a collection that can spare it."""
    if not share:
        return Division(source, [])
    if source.validation is not None:
        return Division(source, _draw(source.validation, MOST_HELD_OUT))
    documents = len(set(map(_digest, source.train)))
    if documents < minimums.DOCUMENTS:
        return Division(source, [])
    wanted = min(max(round(share * documents), minimums.HELD_OUT), MOST_HELD_OUT)
    return Division(source, _draw(source.train, wanted))


def _draw(examples: Iterable[Example], wanted: int) -> list[Example]:
    """The draw goes by a hash of the text, so it is the same on every run and in any order."""
    drawn = set(heapq.nsmallest(wanted, set(map(_digest, examples))))
    first_copies: dict[bytes, Example] = {}
    for example in examples:
        if (digest := _digest(example)) in drawn:
            first_copies.setdefault(digest, example)
    return [first_copies[digest] for digest in sorted(drawn)]


def _digest(example: Example) -> bytes:
    return hashlib.sha256(example.document.text.encode(errors="replace")).digest()[:8]
