"""How well a score separates accepted from rejected phrases: the area under the ROC curve."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from analysis.study.intervals import Clusters, Estimate, Fit

CHANCE = 0.5


@dataclass(frozen=True)
class Separation:
    """DeLong's components, summed within each review so that they can be clustered (Obuchowski 1997)."""

    clusters: Clusters
    auc: float
    influences: np.ndarray
    sides: tuple[np.ndarray, np.ndarray]  # each review's share of the accepted phrases, and of the rejected
    is_constant: bool

    @classmethod
    def of(
        cls, clusters: Clusters, review: np.ndarray, accepted: np.ndarray, scores: np.ndarray
    ) -> Self | None:
        """The arrays have an entry a verdict. None unless some accept and some reject."""
        if accepted.all() or not accepted.any():
            return None
        wins = np.empty(len(scores))
        wins[accepted] = _share_below(scores[accepted], scores[~accepted])
        wins[~accepted] = 1 - _share_below(scores[~accepted], scores[accepted])
        auc, size = float(wins[accepted].mean()), len(clusters.judge)
        shares = 1 / np.where(accepted, accepted.sum(), (~accepted).sum())
        ayes, noes = (np.bincount(review, shares * side, size) for side in (accepted, ~accepted))
        influences = np.bincount(review, (wins - auc) * shares, size)
        return cls(clusters, auc, influences, (ayes, noes), bool(np.ptp(scores) == 0))

    @property
    def fit(self) -> Fit:
        return self._fit(self.auc, self.influences)

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.auc) if self.is_constant else self.fit.as_proportion()

    def lead_over(self, other: "Separation") -> Fit:
        """The difference between two scores on the same verdicts."""
        return self._fit(self.auc - other.auc, self.influences - other.influences)

    def _fit(self, value: float, influences: np.ndarray) -> Fit:
        """The rarer side decides whether there are enough judges and documents."""
        fit = self.clusters.linearised(value, influences, (self.sides[0] + self.sides[1]) / 2)
        assert fit
        judges, documents = (
            min(len(np.unique(cluster[side > 0])) for side in self.sides)
            for cluster in (self.clusters.judge, self.clusters.document)
        )
        return replace(fit, judges=judges, documents=documents)


def _share_below(scores: np.ndarray, others: np.ndarray) -> np.ndarray:
    """A tie counts as half."""
    others = np.sort(others)
    return (others.searchsorted(scores, "left") + others.searchsorted(scores, "right")) / (2 * len(others))
