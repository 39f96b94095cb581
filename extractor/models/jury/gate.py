"""Measures, from its vocabulary, how much a document resembles each training collection."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from extractor.models.jury.evidence import hashed
from extractor.models.jury.layout import Array
from extractor.tagged import TaggedDocument

_SLOTS = 2**16
_WORDS_READ = 1000
_DAMPING = 0.5
_CHECK_EVERY = 5
_LEAST_TYPICAL = 0.1
_FROM_NO_SAY_TO_FULL = (0.7, 1.0)
_USUAL_LENGTHS = 0.9


class Profile(NamedTuple):
    slots: Array  # of its distinct words
    tokens: int

    @property
    def values(self) -> Array:
        """With `slots`, a sparse vector of length 1."""
        return np.full(len(self.slots), max(len(self.slots), 1) ** -0.5)


def profile(document: TaggedDocument) -> Profile:
    """The distinct opening words. Case, punctuation and layout play no part."""
    words = {word.lower() for word in document.words[:_WORDS_READ] if word[0].isalpha()}
    return Profile(hashed("word", sorted(words)) % _SLOTS, len(document.words))


@dataclass(frozen=True)
class Gate:
    """A ridge regression a collection, scaled to give 1 for a typical new document of it and 0 for others.

    Unlike a classifier's probabilities these need not sum to 1: a strange document resembles nothing.
    """

    weights: Array  # a row a slot, a column a collection
    longest: Array  # for each collection, the most tokens that its documents usually have

    @classmethod
    def fit(cls, collections: Sequence[Sequence[Profile]]) -> "Gate":
        fitted = [[p for n, p in enumerate(each) if n % _CHECK_EVERY] or list(each) for each in collections]
        longest = np.array([np.quantile([p.tokens for p in each], _USUAL_LENGTHS) for each in collections])
        unscaled = cls(_regress(fitted), longest)
        typical = [
            np.median([unscaled.resemblance(document)[own] for document in each[::_CHECK_EVERY]])
            for own, each in enumerate(collections)
        ]
        return cls((unscaled.weights / np.maximum(typical, _LEAST_TYPICAL)).astype(np.float16), longest)

    def resemblance(self, document: Profile) -> Array:
        return document.values @ self.weights[document.slots].astype(float)

    def says(self, document: Profile) -> Array:
        """How much say each collection's juror has, from 0 to 1, and no more than 1 together.

        What suits a news brief does not suit a long article, so a say fades out by twice the usual length.
        """
        says = np.interp(self.resemblance(document), _FROM_NO_SAY_TO_FULL, (0, 1))
        says *= np.clip(2 - document.tokens / self.longest, 0, 1)
        return says / max(says.sum(), 1)


def _regress(collections: list[list[Profile]]) -> Array:
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import lsqr

    slots, values = zip(*((p.slots, p.values) for each in collections for p in each), strict=True)
    sizes = np.array(list(map(len, collections)))
    owners = np.arange(len(sizes)).repeat(sizes)
    balance = np.sqrt(sizes.mean() / sizes)[owners]
    lengths = list(map(len, slots))
    rows = csr_array(
        (np.concatenate(values) * balance.repeat(lengths), np.concatenate(slots), np.cumsum([0, *lengths])),
        shape=(len(owners), _SLOTS),
    )
    columns = [lsqr(rows, balance * (owners == own), damp=_DAMPING)[0] for own in range(len(sizes))]
    return np.column_stack(columns)
