"""Accept ratios, reject reasons and the causes of nonsense: the numbers of Schutz (2008)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from analysis.study.intervals import Clusters, Estimate
from analysis.study.selection import Selection, distinct
from analysis.study.verdicts import DEFAULT_SCALE, Scale
from analysis.study.vocabulary import CAUSES, DECILES, EXTRA


@dataclass(frozen=True)
class Tally:
    """The verdicts on one group of phrases."""

    counts: np.ndarray  # a row for each verdict of the scale, a column a review
    clusters: Clusters
    scale: Scale = DEFAULT_SCALE

    @property
    def judged(self) -> int:
        return int(self.counts.sum())

    @property
    def accepted(self) -> int:
        return int(self._per_review("accept").sum())

    @property
    def rejected(self) -> int:
        return int(self._per_review("reject").sum())

    @cached_property
    def accept_ratio(self) -> Estimate:
        accepted = self._per_review("accept")
        return self.clusters.proportion(accepted, accepted + self._per_review("reject"))

    def count(self, verdict: str) -> int:
        return int(self.counts[self.scale.keys.index(verdict)].sum())

    def share_of_rejections(self, reason: str) -> Estimate:
        rejected = self._per_review("reject")
        return self.clusters.proportion(self.counts[self.scale.keys.index(reason)], rejected)

    def _per_review(self, side: str) -> np.ndarray:
        return self.counts[self.scale.codes_of(side)].sum(axis=0)


@dataclass(frozen=True)
class Causes:
    """What researchers found behind one group of nonsense rejections."""

    counts: np.ndarray  # a row for each of CAUSES, a column a review
    clusters: Clusters

    @property
    def nonsense(self) -> int:
        return int(self.counts.sum())

    def count(self, cause: str) -> int:
        return int(self.counts[CAUSES.index(cause)].sum())

    def share(self, *causes: str) -> Estimate:
        hits = self.counts[[CAUSES.index(cause) for cause in causes]].sum(axis=0)
        return self.clusters.proportion(hits, self.counts.sum(axis=0))


def tally(selection: Selection, rows: pd.DataFrame) -> Tally:
    return tally_by(selection, rows, np.zeros(len(rows), np.int8), 1)[0]


def tally_by(selection: Selection, rows: pd.DataFrame, group: np.ndarray, groups: int) -> list[Tally]:
    """A tally for each group, numbered from 0; `group` has an entry a row."""
    scale = selection.data.protocol.scale
    codes = group.astype(np.int64) * len(scale) + rows["verdict"].to_numpy()
    counts = _counts(selection, rows, codes, groups * len(scale))
    return [Tally(part, selection.clusters, scale) for part in np.split(counts, groups)] if groups else []


def overall(selection: Selection) -> Tally:
    return tally(selection, selection.verdicts)


def by_length(selection: Selection) -> list[Tally]:
    rows, segments = selection.verdicts, len(selection.data.protocol.segment_labels)
    return tally_by(selection, rows, selection.segment[rows["review"].to_numpy()], segments)


def by_decile(selection: Selection) -> list[Tally]:
    """A phrase that several extractors returned counts in the decile that each gave it."""
    rows = selection.credits
    return tally_by(selection, rows, rows["decile"].to_numpy() - 1, len(DECILES))


def by_extractor(selection: Selection) -> list[Tally]:
    rows = selection.credits
    return tally_by(selection, rows, rows["extractor"].to_numpy(), len(selection.data.protocol.extractors))


def by_presence(selection: Selection) -> list[Tally]:
    """The phrases that the text lacks, then those that it holds."""
    return tally_by(selection, selection.verdicts, selection.verdicts["present"].to_numpy(), 2)


def extras(selection: Selection) -> Tally:
    """Verdicts that judges volunteered beyond the core list."""
    return tally(selection, distinct(selection.rows(EXTRA, selection.eligible)))


def causes(selection: Selection, top_decile: bool = False) -> Causes:
    rows = selection.credits
    wanted = rows["verdict"].to_numpy() == selection.data.protocol.scale.code("nonsense")
    rows = distinct(rows[wanted & (rows["decile"].to_numpy() == 1) if top_decile else wanted])
    return Causes(_counts(selection, rows, rows["cause"].to_numpy(), len(CAUSES)), selection.clusters)


def _counts(selection: Selection, rows: pd.DataFrame, code: np.ndarray, codes: int) -> np.ndarray:
    """Count each code in each review. All that follows works on reviews, far fewer than verdicts."""
    reviews = len(selection.data.reviews)
    cells = code.astype(np.int64) * reviews + rows["review"].to_numpy()
    return np.bincount(cells, minlength=codes * reviews).reshape(codes, reviews)
