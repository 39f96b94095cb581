"""How good an extractor's list was in each review: yield, precision, average precision, nDCG and recall."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.study.selection import Selection, decided, is_accepted
from analysis.study.whole_lists import of_runs, whole_lists

DEPTH = 10  # of the usual precision, and of nDCG
_DISCOUNTS = 1 / np.log2(np.arange(DEPTH) + 2)


@dataclass(frozen=True)
class ListScores:
    """One extractor's scores: arrays with an entry a review, NaN where a score is undefined.

    The pool is every phrase that the review's judge accepted, whoever proposed it. In an unsubmitted
    review the unjudged phrases are left out, and the rest close up.
    """

    selection: Selection
    extractor: int

    def precision(self, k: int) -> np.ndarray:
        """The accepted share of the top k, or of the whole list if shorter. An empty list scores 0."""
        top = self._rows["rank"].to_numpy() <= k
        return self._ratio(self._sum(self._hits & top), self._sum(top))

    def yield_at(self, k: int) -> np.ndarray:
        """As precision, but each of the first k places that the list leaves empty is a miss."""
        top = self._rows["rank"].to_numpy() <= k
        judged = self._sum(top)
        empty_places = np.maximum(k - self._list_size, 0)
        return self._ratio(self._sum(self._hits & top), np.where(judged > 0, judged + empty_places, 0))

    def length(self) -> np.ndarray:
        return np.where(self._took_part, self._list_size, np.nan)

    def average_precision(self) -> np.ndarray:
        found = np.cumsum(self._hits)
        found_in_review = found - (found - self._hits)[self._starts]
        return self._of_pool(self._hits * found_in_review / (self._places + 1), self._pool)

    def ndcg(self) -> np.ndarray:
        gains = (self._hits & (self._places < DEPTH)) * _DISCOUNTS[np.minimum(self._places, DEPTH - 1)]
        ideal = np.concatenate([[0], np.cumsum(_DISCOUNTS)])[np.minimum(self._pool, DEPTH).astype(int)]
        return self._of_pool(gains, ideal)

    def recall(self, missed: np.ndarray | int = 0) -> np.ndarray:
        """`missed` are each review's further keyphrases, which no list holds."""
        return self._of_pool(self._hits, self._pool + missed)

    @cached_property
    def _rows(self) -> pd.DataFrame:
        rows = self.selection.remembered(whole_lists)
        rows = decided(rows[rows["extractor"].to_numpy() == self.extractor])
        order = rows["review"].to_numpy(np.int64) << 32 | rows["rank"].to_numpy()
        return rows.iloc[np.argsort(order)]

    @cached_property
    def _hits(self) -> np.ndarray:
        return is_accepted(self._rows)

    @cached_property
    def _starts(self) -> np.ndarray:
        """For each row, the first row of its review."""
        sizes = self.selection.per_review(self._rows)
        return np.repeat(np.cumsum(sizes) - sizes, sizes)

    @cached_property
    def _places(self) -> np.ndarray:
        return np.arange(len(self._rows)) - self._starts

    @cached_property
    def _pool(self) -> np.ndarray:
        return self.selection.remembered(_pool_sizes)

    @cached_property
    def _list_size(self) -> np.ndarray:
        return of_runs(self.selection, "list_size")[:, self.extractor]

    @cached_property
    def _took_part(self) -> np.ndarray:
        return self._empty | (self.selection.per_review(self._rows) > 0)

    @cached_property
    def _empty(self) -> np.ndarray:
        """Whether, in a counted review, the extractor ran and returned nothing."""
        runs, reviews = self.selection.data.runs, self.selection.data.reviews
        documents = runs["document"][(runs["extractor"] == self.extractor) & (runs["list_size"] == 0)]
        counted = reviews.index.isin(self.selection.reviews.index) & self.selection.first_round
        return counted & reviews["document"].isin(documents).to_numpy()

    def _sum(self, values: np.ndarray) -> np.ndarray:
        return self.selection.per_review(self._rows, values)

    def _ratio(self, totals: np.ndarray, wholes: np.ndarray) -> np.ndarray:
        return np.divide(totals, wholes, out=np.where(self._empty, 0.0, np.nan), where=wholes > 0)

    def _of_pool(self, values: np.ndarray, wholes: np.ndarray) -> np.ndarray:
        scores = np.full(len(wholes), np.nan)
        return np.divide(self._sum(values), wholes, out=scores, where=self._took_part & (wholes > 0))


def _pool_sizes(selection: Selection) -> np.ndarray:
    rows = selection.remembered(whole_lists)
    accepted = rows[is_accepted(rows)]
    pairs = pd.unique(
        accepted["phrase"].to_numpy(np.int64) * len(selection.data.reviews) + accepted["review"].to_numpy()
    )
    return np.bincount(pairs % len(selection.data.reviews), minlength=len(selection.data.reviews))
