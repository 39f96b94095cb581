"""Extractors side by side: each one's scores, and each pair's difference on the same reviews."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np

from analysis.paired import holm, wins_ties_losses
from analysis.study.intervals import Clusters, Estimate, Fit
from analysis.study.metrics import PRECISION, STUDY_METRICS, StudyMetric, metrics_of
from analysis.study.power import Variation
from analysis.study.ranking import ListScores
from analysis.study.selection import Selection
from analysis.tables import Interval

SIGNIFICANCE = 0.05


class Standing(NamedTuple):
    """One extractor's means over documents."""

    name: str
    is_reference: bool
    documents: int
    precision_at_5: Estimate
    precision_at_10: Estimate
    average_precision: Estimate
    ndcg_at_10: Estimate
    recall: Estimate
    rating: Estimate  # of its whole list, from 1 to 5
    ratings: int
    unblinded_reviews: int  # of a reference, by judges who wrote the document
    blind_precision_at_10: Estimate  # without those reviews
    means: Mapping[str, Estimate] = {}  # of every metric, by its key; a new one needs no field above
    list_length: float | None = None  # the mean
    blind_primary: Estimate = Estimate(None)
    learned_from: int = 0  # of the documents, those that it was trained on

    @property
    def label(self) -> str:
        return self.name + f" (learned from {self.learned_from:,})" * bool(self.learned_from)


METRICS = tuple(metric.key for metric in STUDY_METRICS)


class Pair(NamedTuple):
    """The primary measure of `first` less that of `second`; wins, ties and losses count documents."""

    first: str
    second: str
    fit: Fit
    corrected_p: float | None
    wins: int
    ties: int
    losses: int
    is_tested: bool = True  # not if either was trained on any of the documents

    @property
    def difference(self) -> Estimate:
        value, interval = self.fit.as_mean()
        return Estimate(value, interval and Interval(max(interval.low, -1.0), min(interval.high, 1.0)))

    @property
    def differs(self) -> bool:
        return self.corrected_p is not None and self.corrected_p < SIGNIFICANCE


@dataclass(frozen=True)
class Comparison:
    standings: list[Standing]  # in the protocol's order
    pairs: list[Pair]  # the one that is ahead first
    measure: StudyMetric = PRECISION  # that the pairs are tested on
    variations: Mapping[tuple[str, str], Variation | None] = field(default_factory=dict)  # of each pair


def compare(selection: Selection) -> Comparison:
    selection = selection.pooled
    names = selection.data.protocol.extractor_names
    lists = [ListScores(selection, extractor) for extractor in range(len(names))]
    measure, clusters = metrics_of(selection.data.protocol)[0], selection.clusters
    scores = {name: measure.function(each) for name, each in zip(names, lists, strict=True)}
    tested = pairs(clusters, scores, untested=selection.learned)
    variations = {
        (pair.first, pair.second): Variation.of(clusters, scores[pair.first] - scores[pair.second])
        for pair in tested
    }
    return Comparison([_standing(each) for each in lists], tested, measure, variations)


def pairs(clusters: Clusters, scores: dict[str, np.ndarray], untested: Collection[str] = ()) -> list[Pair]:
    """Test each pair on the reviews that have both scores."""
    found = [pair for names in combinations(scores, 2) if (pair := _pair(clusters, scores, *names))]
    found = [pair._replace(is_tested={pair.first, pair.second}.isdisjoint(untested)) for pair in found]
    corrected = holm([pair.fit.p_value if pair.is_tested else None for pair in found])
    return [pair._replace(corrected_p=p_value) for pair, p_value in zip(found, corrected, strict=True)]


def _pair(clusters: Clusters, scores: dict[str, np.ndarray], first: str, second: str) -> Pair | None:
    differences = scores[first] - scores[second]
    fit = clusters.fit_over_documents(differences)
    if fit is None:
        return None
    if fit.value < 0:
        return _pair(clusters, scores, second, first)
    return Pair(first, second, fit, None, *wins_ties_losses(clusters.document_means(differences)))


def _standing(scores: ListScores) -> Standing:
    selection = scores.selection
    entry, clusters = selection.data.protocol.extractors[scores.extractor], selection.clusters
    metrics, lengths = metrics_of(selection.data.protocol), clusters.document_means(scores.length())
    by_review = {metric.key: metric.function(scores) for metric in metrics}
    precision, ratings = by_review[PRECISION.key], _ratings(selection, scores.extractor)
    unblinded = entry.is_reference & selection.data.reviews["authored"].eq(True).to_numpy(bool)
    means = {key: clusters.mean_share(values) for key, values in by_review.items()}
    return Standing(
        name=entry.name,
        is_reference=entry.is_reference,
        documents=len(clusters.document_means(precision)),
        rating=_mean_rating(clusters, ratings),
        ratings=int((~np.isnan(ratings)).sum()),
        unblinded_reviews=int((unblinded & ~np.isnan(precision)).sum()),
        blind_precision_at_10=clusters.mean_share(np.where(unblinded, np.nan, precision)),
        blind_primary=clusters.mean_share(np.where(unblinded, np.nan, by_review[metrics[0].key])),
        means=means,
        learned_from=selection.learned.get(entry.name, 0),
        list_length=float(lengths.mean()) if len(lengths) else None,
        **{key: mean for key, mean in means.items() if key in Standing._fields},
    )


def _ratings(selection: Selection, extractor: int) -> np.ndarray:
    given = selection.data.ratings[selection.data.ratings["extractor"] == extractor]
    ratings = np.full(len(selection.data.reviews), np.nan)
    ratings[given["review"].to_numpy(int)] = given["rating"]
    return np.where(selection.eligible, ratings, np.nan)


def _mean_rating(clusters: Clusters, ratings: np.ndarray) -> Estimate:
    """Taken as a share of the scale, so that the interval stays on it."""
    value, interval = clusters.mean_share((ratings - 1) / 4)
    if value is None:
        return Estimate(None)
    return Estimate(1 + 4 * value, interval and Interval(1 + 4 * interval.low, 1 + 4 * interval.high))
