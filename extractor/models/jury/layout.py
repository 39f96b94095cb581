"""A document's candidates as flat arrays, so that a feature is one expression over all of them."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from extractor.models.jury.candidates import Candidate

Array = NDArray
Features = dict[str, Array]


class Groups:
    """Consecutive stretches of a flat array, one a candidate and none empty."""

    def __init__(self, sizes: ArrayLike) -> None:
        self.sizes = np.asarray(sizes, dtype=np.int32)
        self.firsts = np.cumsum(self.sizes, dtype=np.int32) - self.sizes

    def first(self, values: Array) -> Array:
        return values[self.firsts]

    def last(self, values: Array) -> Array:
        return values[self.firsts + self.sizes - 1]

    def sum(self, values: Array) -> Array:
        return np.add.reduceat(values.astype(float), self.firsts)

    def mean(self, values: Array) -> Array:
        return self.sum(values) / self.sizes

    def min(self, values: Array) -> Array:
        return np.minimum.reduceat(values, self.firsts)

    def max(self, values: Array) -> Array:
        return np.maximum.reduceat(values, self.firsts)


@dataclass(frozen=True)
class Nesting:
    """The pairs of candidates of which one is the other with one more word at an end."""

    longer: Array
    shorter: Array

    @classmethod
    def of(cls, candidates: list[Candidate]) -> "Nesting":
        index = {candidate.stems: number for number, candidate in enumerate(candidates)}
        pairs = [
            (number, index[part])
            for stems, number in index.items()
            for part in (stems[1:], stems[:-1])
            if part in index
        ]
        longer, shorter = np.array(pairs, dtype=np.int32).reshape(-1, 2).T
        return cls(longer, shorter)

    def best_longer(self, values: Array) -> Array:
        return _best(values, self.shorter, self.longer)

    def best_shorter(self, values: Array) -> Array:
        return _best(values, self.longer, self.shorter)


def _best(values: Array, owners: Array, relatives: Array) -> Array:
    best = np.zeros(len(values))
    np.maximum.at(best, owners, values[relatives].astype(float))
    return best


def matrix(features: Features, names: Iterable[str]) -> Array:
    """A row a candidate, a column a feature."""
    return np.ascontiguousarray(np.array([features[name] for name in names], dtype=np.float32).T)


def places(values: Array) -> Array:
    """How many of the document's candidates have a higher value than each one."""
    return len(values) - np.searchsorted(np.sort(values), values, side="right")
