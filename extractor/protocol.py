"""What a ranking model is, and what it may learn from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from extractor.document import Document
from extractor.tagged import TaggedDocument

Progress = Callable[[str], None]


class Keyphrase(NamedTuple):
    text: str
    score: float


class Extractor(Protocol):
    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        """Return every phrase that the model proposes, best first."""
        ...


@dataclass(frozen=True)
class Example:
    """A document with its right answers: gold keyphrases, or the phrases that judges accepted."""

    id: str
    document: Document
    gold: tuple[tuple[str, ...], ...]  # one tuple an item, holding the forms that count as it
    stemmed: bool = False  # the gold is stemmed already
    rejected: tuple[str, ...] | None = None  # from a study, where a phrase in neither list is unjudged
    collection: str = ""
    tagged: TaggedDocument | None = None  # tags that came with the dataset, or from a cache


@runtime_checkable
class Trainable(Protocol):
    """Its folder records the documents that it learned from.

    A model that ships with weights names their folder as `learned_in`. One whose training keeps earlier
    weights names theirs as `builds_on`.
    """

    def train(self, examples: Iterable[Example], folder: Path, progress: Progress) -> None:
        """Learn from `examples`, which may be walked more than once, and write the result to `folder`."""
        ...
