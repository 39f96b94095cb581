"""Each automatic score against the judges: on phrases, on documents and on the order of extractors.

All take the verdicts that accept or reject, once for each list that holds the phrase, as a benchmark does.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.paired import holm
from analysis.study.automatic_scores import EXACT, AutomaticScore, credits, in_english, similarities_of
from analysis.study.comparison import SIGNIFICANCE
from analysis.study.correlation import correlation
from analysis.study.gold import GoldComparison, against_gold
from analysis.study.intervals import Estimate, Fit
from analysis.study.ordering import Order, Orders
from analysis.study.selection import decided, is_accepted
from analysis.study.separation import Separation
from analysis.study.similarities import Similarities, unread_languages
from extractor.languages import ENGLISH


class Record(NamedTuple):
    """How one score fares."""

    score: AutomaticScore
    auc: Estimate
    correlation: Estimate
    order: Order


class Lead(NamedTuple):
    """The AUC of `first` less that of `second`."""

    first: AutomaticScore
    second: AutomaticScore
    fit: Fit
    corrected_p: float | None

    @property
    def differs(self) -> bool:
        return self.corrected_p is not None and self.corrected_p < SIGNIFICANCE


@dataclass(frozen=True)
class AutomaticComparison:
    gold: GoldComparison
    similarities: Similarities

    @cached_property
    def rows(self) -> pd.DataFrame:
        return decided(self.gold.rows)

    @cached_property
    def accepted(self) -> np.ndarray:
        return is_accepted(self.rows)

    @property
    def documents(self) -> int:
        return self.rows["document"].nunique()

    @cached_property
    def records(self) -> list[Record]:
        """The semantic score has none while it is missing."""
        orders = Orders(self.gold)
        return [
            Record(
                score,
                self._separations[score].estimate if self._separations else Estimate(None),
                self._correlation(score),
                orders.by(values),
            )
            for score, values in self._credits.items()
        ]

    @cached_property
    def leads(self) -> list[Lead]:
        """Each pair of scores, the better first."""
        found = self._separations
        ranked = list(combinations(sorted(found, key=lambda score: -found[score].auc), 2))
        fits = [found[first].lead_over(found[second]) for first, second in ranked]
        corrected = holm([fit.p_value for fit in fits])
        return [Lead(*scores, fit, p) for scores, fit, p in zip(ranked, fits, corrected, strict=True)]

    @cached_property
    def english(self) -> "AutomaticComparison | None":
        """The English documents alone, where other languages keep the semantic score from the whole.

        All scores are taken again, since AUCs on different phrases cannot be compared.
        """
        lists = self.gold.lists.judged
        if not unread_languages(lists) or all(each.language != ENGLISH for each in lists):
            return None
        gold = against_gold(self.gold.selection.remembered(in_english))
        return against_people(gold) if gold else None

    def constant_scores(self) -> list[AutomaticScore]:
        return [score for score, separation in self._separations.items() if separation.is_constant]

    def exact_misses(self) -> Estimate:
        """The share of accepted phrases that exact matching counts as errors."""
        return self.gold.share(self.rows[self.accepted], 1 - self._of_rows[EXACT][self.accepted])

    def precisions(self, extractor: str) -> dict[AutomaticScore, Estimate]:
        """The mean credit of one extractor's phrases."""
        code = self.gold.selection.data.protocol.extractor_names.index(extractor)
        own = self.rows["extractor"].to_numpy() == code
        rows = self.rows[own]
        return {score: self.gold.share(rows, values[own]) for score, values in self._of_rows.items()}

    @cached_property
    def _credits(self) -> dict[AutomaticScore, np.ndarray]:
        return credits(self.gold, self.similarities)

    @cached_property
    def _of_rows(self) -> dict[AutomaticScore, np.ndarray]:
        places = self.gold.lists.places(self.rows)
        return {score: values[places] for score, values in self._credits.items()}

    @cached_property
    def _separations(self) -> dict[AutomaticScore, Separation]:
        verdicts = self.gold.selection.clusters, self.rows["review"].to_numpy(), self.accepted
        found = {score: Separation.of(*verdicts, values) for score, values in self._of_rows.items()}
        return {score: separation for score, separation in found.items() if separation}

    def _correlation(self, score: AutomaticScore) -> Estimate:
        selection = self.gold.selection
        totals = [selection.per_review(self.rows, values) for values in (self.accepted, self._of_rows[score])]
        return correlation(selection.clusters, np.array(totals), selection.per_review(self.rows))


def against_people(gold: GoldComparison) -> AutomaticComparison:
    return AutomaticComparison(gold, similarities_of(gold))
