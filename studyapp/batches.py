"""Work on many rows a few at a time."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Entry = TypeVar("Entry")


def batches(entries: Iterable[Entry], size: int) -> Iterator[list[Entry]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    remaining = iter(entries)
    while batch := list(islice(remaining, size)):
        yield batch
