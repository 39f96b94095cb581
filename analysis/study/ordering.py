"""Whether an automatic score puts the extractors in the judges' order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from analysis.paired import TIE
from analysis.study.comparison import Pair, pairs
from analysis.study.gold import GoldComparison, Lists
from analysis.study.intervals import Estimate
from analysis.study.metrics import PRECISION, StudyMetric, metrics_of
from analysis.study.protocol import StudyProtocol
from analysis.study.ranking import DEPTH, ListScores
from analysis.tables import Interval


class Outcome(StrEnum):
    """What a score makes of a pair. It only *leans* where its own difference could be chance."""

    SAME = "same"
    LEANS_SAME = "leans_same"
    TIE = "tie"
    LEANS_REVERSED = "leans_reversed"
    REVERSED = "reversed"
    OPEN = "open"  # the judges do not tell the two apart, so no order is wrong


class Contest(NamedTuple):
    """One pair by both, with the judges' favourite first."""

    people: Pair
    score: Pair

    @property
    def signs(self) -> tuple[int, int]:
        return _sign(self.people), _sign(self.score)

    @property
    def outcome(self) -> Outcome:
        if not self.people.differs:
            return Outcome.OPEN
        if not (sign := _sign(self.score)):
            return Outcome.TIE
        if self.score.differs:
            return Outcome.SAME if sign > 0 else Outcome.REVERSED
        return Outcome.LEANS_SAME if sign > 0 else Outcome.LEANS_REVERSED


class Order(NamedTuple):
    contests: Sequence[Contest] = ()

    def having(self, *outcomes: Outcome) -> list[Contest]:
        return [contest for contest in self.contests if contest.outcome in outcomes]

    @property
    def tau(self) -> Estimate:
        """Kendall's tau-b. In its interval, a pair goes either way unless both sides tell its two apart."""
        people, score = np.array([contest.signs for contest in self.contests]).reshape(-1, 2).T
        if not (untied := np.count_nonzero(people) * np.count_nonzero(score)):
            return Estimate(None)
        value = float(people @ score / math.sqrt(untied))
        if not any(contest.people.fit.has_enough_clusters for contest in self.contests):
            return Estimate(value)
        same, other = (len(self.having(each)) / len(people) for each in (Outcome.SAME, Outcome.REVERSED))
        return Estimate(value, Interval(min(2 * same - 1, value), max(1 - 2 * other, value)))


def measure_of(protocol: StudyProtocol) -> StudyMetric:
    """The primary measure, unless it needs a pool of accepted phrases, which a score does not have."""
    return metrics_of(protocol)[0] if protocol.primary_measure in ("yield", "precision") else PRECISION


@dataclass(frozen=True)
class Orders:
    """The lists as the comparison scores them, on the documents with gold."""

    gold: GoldComparison

    def by(self, credits: np.ndarray) -> Order:
        """`credits` has a value for each of the lists' entries."""
        found = self._pairs({name: each.credited(credits) for name, each in self._lists.items()})
        both = {(each.first, each.second): each for pair in found for each in (pair, _turned(pair))}
        return Order([Contest(pair, both[pair.first, pair.second]) for pair in self._people])

    @cached_property
    def _people(self) -> list[Pair]:
        measure = measure_of(self.gold.selection.data.protocol)
        return self._pairs({name: measure.function(each) for name, each in self._lists.items()})

    @cached_property
    def _lists(self) -> dict[str, "_CreditedList"]:
        selection = self.gold.selection
        protocol = selection.data.protocol
        names = protocol.extractor_names
        systems = [code for code in protocol.systems if names[code] not in selection.learned]
        if selection.extractor is not None or len(systems) < 2:
            return {}
        return {names[code]: _CreditedList(selection, code, self.gold.lists) for code in systems}

    @cached_property
    def _with_gold(self) -> np.ndarray:
        return np.isin(self.gold.selection.clusters.document, self.gold.rows["document"].unique())

    def _pairs(self, scores: dict[str, np.ndarray]) -> list[Pair]:
        kept = {name: np.where(self._with_gold, values, np.nan) for name, values in scores.items()}
        return pairs(self.gold.selection.clusters, kept)


@dataclass(frozen=True)
class _CreditedList(ListScores):
    lists: Lists

    def credited(self, credits: np.ndarray) -> np.ndarray:
        """Yield or precision, with each phrase's credit in place of its verdict."""
        protocol = self.selection.data.protocol
        depth = measure_of(protocol).depth or DEPTH
        top = self._rows["rank"].to_numpy() <= depth
        places = self._sum(top)
        if protocol.primary_measure == "yield":
            places = np.where(places > 0, places + np.maximum(depth - self._list_size, 0), 0)
        return self._ratio(self._sum(np.append(credits, 0)[self._entries] * top), places)

    @cached_property
    def _entries(self) -> np.ndarray:
        return self.lists.places(self._rows)


def _turned(pair: Pair) -> Pair:
    fit = replace(pair.fit, value=-pair.fit.value)
    return Pair(pair.second, pair.first, fit, pair.corrected_p, pair.losses, pair.ties, pair.wins)


def _sign(pair: Pair) -> int:
    return (pair.fit.value > TIE) - (pair.fit.value < -TIE)
