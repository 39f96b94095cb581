"""A dataset and its splits, which are read from disk anew on every pass."""

import hashlib
import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from analysis.benchmark.datasets.record import DatasetError, Record
from extractor.protocol import Example
from extractor.tagging import from_sentences

Reader = Callable[[], Iterator[Record]]

SPLIT_WORDS = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["validation", "valid", "val", "dev"], "validation"),
    **dict.fromkeys(["test", "testing"], "test"),
}


@dataclass(frozen=True)
class Split:
    """Iterating gives `Example`s with one kind of gold; `records` gives every kind."""

    collection: str
    name: str
    read: Reader
    chosen_kind: str | None = None

    def records(self) -> Iterator[Record]:
        seen: set[str] = set()
        for record in self.read():
            if record.id in seen:
                raise DatasetError(f'{record.place}: the id "{record.id}" is used twice. Make ids unique.')
            seen.add(record.id)
            yield record
        if not seen:
            raise DatasetError(f"The {self.name} split of {self.collection} holds no documents with gold.")

    @cached_property
    def kind(self) -> str:
        """The chosen kind of gold, or else the first that is listed."""
        if self.chosen_kind is None:
            return next((kind for record in self.records() for kind in record.gold), "")
        kinds: dict[str, object] = {}
        for record in self.records():
            if self.chosen_kind in record.gold:
                return self.chosen_kind
            kinds |= record.gold
        raise DatasetError(
            f'The {self.name} split of {self.collection} has no "{self.chosen_kind}" gold. '
            f"Choose one of: {', '.join(kinds)}."
        )

    def with_gold(self, kind: str | None) -> "Split":
        return replace(self, chosen_kind=kind)

    def sampled(self, size: int, seed: int) -> "Split":
        """At most `size` documents, chosen by a hash of their ids: the same ones on every machine."""
        ids = (record.id for record in self.records())
        chosen = set(
            heapq.nsmallest(size, ids, key=lambda id: hashlib.sha256(f"{seed}:{id}".encode()).digest())
        )
        return replace(self, read=lambda: (record for record in self.read() if record.id in chosen))

    def example(self, record: Record) -> Example:
        return Example(
            id=record.id,
            document=record.document,
            gold=record.gold.get(self.kind, ()),
            stemmed=record.stemmed,
            collection=self.collection,
            tagged=from_sentences(record.sentences, record.document) if record.sentences else None,
        )

    def __iter__(self) -> Iterator[Example]:
        return map(self.example, self.records())


@dataclass(frozen=True)
class Dataset:
    name: str
    splits: dict[str, Split]  # some of "train", "validation" and "test"

    @property
    def test(self) -> Split:
        """The split to score on: the test split, or else the last that there is."""
        return self.splits.get("test") or self.splits.get("validation") or self.splits["train"]

    @property
    def train(self) -> Split | None:
        """The training split, unless it is the one to score on."""
        train = self.splits.get("train")
        return None if train is self.test else train
