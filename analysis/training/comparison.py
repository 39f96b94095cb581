"""The new model beside the old, on the held-out documents of one collection."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from analysis.benchmark import gallina, significance
from analysis.tables import Column, Table
from extractor.languages import ENGLISH
from extractor.protocol import Example


@dataclass(frozen=True)
class Comparison:
    """Means over documents, in percent. A model that must be trained before it runs has no old score."""

    collection: str
    documents: int
    measure: str
    old: float | None
    new: float
    interval: tuple[float, float] | None  # 95%, of the mean paired difference
    known: int = 0  # held-out documents that the old model had been trained on

    @classmethod
    def of(
        cls, examples: Sequence[Example], old: Sequence[float] | None, new: Sequence[float], known: int = 0
    ) -> "Comparison":
        differences = [after - before for before, after in zip(old, new, strict=True)] if old else []
        return cls(
            collection=examples[0].collection,
            documents=len(examples),
            measure="F@10" if examples[0].rejected is None else "Pairs in order",
            old=fmean(old) if old else None,
            new=fmean(new),
            interval=significance.interval(differences),
            known=known,
        )

    @property
    def difference(self) -> float | None:
        return None if self.old is None else self.new - self.old

    @property
    def finding(self) -> str:
        if self.known:
            return f"Both are flattered: the old model was trained on {self.known:,} of these documents."
        if self.interval is None:
            return "There is nothing to compare the new model with."
        low, high = self.interval
        if low > 0:
            return "The new model is better."
        return "The old model is better." if high < 0 else "These documents show no clear difference."


def score(phrases: Sequence[str], example: Example) -> float:
    """F@10 against gold. A study's lists are judged only in part, so there it is `pairs_in_order`."""
    language = example.document.language
    if example.rejected is None:
        return 100 * gallina.score(phrases, example.gold, example.stemmed, language=language).f
    return 100 * pairs_in_order(phrases, [item[0] for item in example.gold], example.rejected, language)


def pairs_in_order(
    phrases: Sequence[str], accepted: Sequence[str], rejected: Sequence[str], language: str = ENGLISH
) -> float:
    """The share of pairs of an accepted and a rejected phrase in which the accepted one ranks higher.

    Unjudged phrases play no part. Judged phrases that are not listed tie for last, and a tie counts half.
    """
    listed, *judged = (gallina.stem_all(each, language) for each in (phrases, accepted, rejected))
    ranks = {stem: rank for rank, stem in reversed(list(enumerate(listed)))}
    good, bad = ([ranks.get(stem, math.inf) for stem in side] for side in judged)
    return fmean((high < low) + (high == low) / 2 for high in good for low in bad)


def comparison_table(comparisons: Sequence[Comparison]) -> Table:
    columns = [
        Column("Collection"),
        Column("Held out", ",d"),
        Column("Measure"),
        Column("Old", ".1f"),
        Column("New", ".1f"),
        Column("Difference", "+.1f"),
        Column("95% interval", "+.1f", interval=True),
        Column("Finding"),
    ]
    rows = [
        [c.collection, c.documents, c.measure, c.old, c.new, c.difference, c.interval, c.finding]
        for c in comparisons
    ]
    return Table(columns, rows)
