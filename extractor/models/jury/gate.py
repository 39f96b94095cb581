"""Measures, from its vocabulary, how much a document resembles each training collection."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from extractor.models.jury.evidence import hashed
from extractor.models.jury.layout import Array
from extractor.tagged import TaggedDocument

_SLOTS = 2**16
_WORDS_READ = 1000
_DAMPING = 0.5
_CHECK_EVERY = 5
_LEAST_TYPICAL = 0.1
_FROM_NO_SAY_TO_FULL = (0.6, 0.9)

Profile = tuple[Array, Array]  # the slots and values of a sparse vector


def profile(document: TaggedDocument) -> Profile:
    """The distinct opening words. Case, punctuation and layout play no part."""
    words = {word.lower() for word in document.words[:_WORDS_READ] if word[0].isalpha()}
    return hashed("word", sorted(words)) % _SLOTS, np.full(len(words), max(len(words), 1) ** -0.5)


@dataclass(frozen=True)
class Gate:
    """A ridge regression a collection, scaled to give 1 for a typical new document of it and 0 for others.

    Unlike a classifier's probabilities these need not sum to 1: a strange document resembles nothing.
    """

    weights: Array  # a row a slot, a column a collection

    @classmethod
    def fit(cls, collections: Sequence[Sequence[Profile]]) -> "Gate":
        fitted = [[p for n, p in enumerate(each) if n % _CHECK_EVERY] or list(each) for each in collections]
        unscaled = cls(_regress(fitted))
        typical = [
            np.median([unscaled.resemblance(document)[own] for document in each[::_CHECK_EVERY]])
            for own, each in enumerate(collections)
        ]
        return cls((unscaled.weights / np.maximum(typical, _LEAST_TYPICAL)).astype(np.float16))

    def resemblance(self, document: Profile) -> Array:
        slots, values = document
        return values @ self.weights[slots].astype(float)

    def says(self, document: Profile) -> Array:
        """How much say each collection's juror has, from 0 to 1, and no more than 1 together."""
        says = np.interp(self.resemblance(document), _FROM_NO_SAY_TO_FULL, (0, 1))
        return says / max(says.sum(), 1)


def _regress(collections: list[list[Profile]]) -> Array:
    from scipy.sparse import csr_array
    from scipy.sparse.linalg import lsqr

    slots, values = zip(*(document for each in collections for document in each), strict=True)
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
