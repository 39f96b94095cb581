"""Estimates and 95% intervals that allow for verdicts of one judge, or on one document, going together."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from analysis.tables import Interval

MIN_JUDGES = 3
MIN_DOCUMENTS = 5


class Estimate(NamedTuple):
    value: float | None
    interval: Interval | None = None  # None: withheld


@dataclass(frozen=True)
class Fit:
    """A ratio of sums over reviews, with its sampling error."""

    value: float
    error: float
    degrees: float
    judges: int
    documents: int
    fixed_judges: bool = False  # the error is over documents alone, so it speaks for these judges only

    @property
    def has_enough_clusters(self) -> bool:
        return (self.fixed_judges or self.judges >= MIN_JUDGES) and self.documents >= MIN_DOCUMENTS

    @property
    def p_value(self) -> float | None:
        """Of a two-sided t test against zero."""
        if not self.has_enough_clusters:
            return None
        if self.error < 1e-12:  # every review gave the same value: only the sign test is left
            return 1.0 if abs(self.value) < 1e-12 else 2.0**-self.degrees
        return float(2 * stdtr(self.degrees, -abs(self.value) / self.error))

    def as_mean(self) -> Estimate:
        if not self.has_enough_clusters or self.error < 1e-12:
            return Estimate(self.value)
        margin = critical_t(self.degrees) * self.error
        return Estimate(self.value, Interval(self.value - margin, self.value + margin))

    def as_proportion(self) -> Estimate:
        """Wilson's interval, for the number of independent trials that would give this error."""
        if not self.has_enough_clusters:
            return Estimate(self.value)
        spread = self.value * (1 - self.value)
        trials = spread / self.error**2 if self.error > 1e-12 else self.degrees + 1
        return Estimate(self.value, _wilson(self.value, trials, critical_t(self.degrees)))


@dataclass(frozen=True)
class Clusters:
    """The judge and the document of each review, as small integers."""

    judge: np.ndarray
    document: np.ndarray
    fixed_judges: bool = False  # too few to stand for other judges

    def fit(self, totals: np.ndarray, weights: np.ndarray) -> Fit | None:
        """Estimate sum(totals) / sum(weights), from an entry a review; None if nothing has weight."""
        used = weights > 0
        if not used.any():
            return None
        whole = weights[used].sum()
        value = float(totals[used].sum() / whole)
        residuals, shares = (totals[used] - value * weights[used]) / whole, weights[used] / whole
        by_judge = _one_way(self.judge[used], residuals, shares)
        by_document = _one_way(self.document[used], residuals, shares)
        counts = by_judge.clusters, by_document.clusters
        if self.fixed_judges:
            return Fit(
                value, math.sqrt(by_document.variance), max(by_document.effective - 1, 1), *counts, True
            )
        by_review = _one_way(self._pairing[used], residuals, shares)
        two_way = by_judge.variance + by_document.variance - by_review.variance
        error = math.sqrt(max(two_way, by_judge.variance, by_document.variance, by_review.variance))
        degrees = max(min(by_judge.effective, by_document.effective) - 1, 1)
        return Fit(value, error, degrees, *counts)

    def linearised(self, value: float, influences: np.ndarray, weights: np.ndarray) -> Fit | None:
        """Give any smooth statistic its error, from how far each review moves it. `weights` sum to 1."""
        fit = self.fit(influences, weights)
        return fit and replace(fit, value=value)

    def proportion(self, hits: np.ndarray, trials: np.ndarray) -> Estimate:
        fit = self.fit(hits, trials)
        return fit.as_proportion() if fit else Estimate(None)

    def fit_over_documents(self, scores: np.ndarray) -> Fit | None:
        """Average a score over each document's judges, then over documents. NaN is left out."""
        scored = ~np.isnan(scores)
        judges = np.bincount(self.document, scored)[self.document]
        weights = scored / np.maximum(judges, 1)
        return self.fit(np.nan_to_num(scores) * weights, weights)

    def mean_share(self, scores: np.ndarray) -> Estimate:
        """Of scores from 0 to 1, over documents."""
        fit = self.fit_over_documents(scores)
        return fit.as_proportion() if fit else Estimate(None)

    def document_means(self, scores: np.ndarray) -> np.ndarray:
        """The mean over its judges, for each document that has a score."""
        scored = ~np.isnan(scores)
        judges = np.bincount(self.document[scored])
        return np.bincount(self.document[scored], scores[scored])[judges > 0] / judges[judges > 0]

    @cached_property
    def _pairing(self) -> np.ndarray:
        """A judge's rounds on one document are one review here."""
        return np.unique(self.judge.astype(np.int64) << 32 | self.document, return_inverse=True)[1]


def critical_t(degrees: float) -> float:
    return float(stdtrit(degrees, 0.975))


class _OneWay(NamedTuple):
    variance: float
    clusters: int
    effective: float  # as many equal clusters would be as informative


def _one_way(cluster: np.ndarray, residuals: np.ndarray, shares: np.ndarray) -> _OneWay:
    """The CR2 variance: a cluster pulls the estimate towards itself by its share, which is undone here."""
    sums, share = np.bincount(cluster, residuals), np.bincount(cluster, shares)
    clusters = int(np.count_nonzero(share))
    variance = float((sums**2 / (1 - share)).sum()) if clusters > 1 else 0.0
    return _OneWay(variance, clusters, float(1 / (share**2).sum()))


def _wilson(value: float, trials: float, critical: float) -> Interval:
    pull = critical**2 / trials
    centre = (value + pull / 2) / (1 + pull)
    margin = math.sqrt(max(pull * value * (1 - value), 0) + pull**2 / 4) / (1 + pull)
    return Interval(max(min(centre - margin, value), 0.0), min(max(centre + margin, value), 1.0))
