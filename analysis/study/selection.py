"""Which verdicts count: the filters, and the rows that pass them."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from analysis.study.data import StudyData
from analysis.study.intervals import MIN_JUDGES, Clusters
from analysis.study.verdicts import SIDES
from analysis.study.vocabulary import CORE, rank_decile
from extractor.languages import name_of

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Filters:
    since: datetime.date | None = None  # days in UTC, both ends included
    until: datetime.date | None = None
    document_format: str = ""
    authored: bool | None = None
    extractor: str = ""
    include_unsubmitted: bool = False
    held_out: bool = False  # only the documents that no extractor learned from
    language: str = ""  # the documents', as a code

    def __str__(self) -> str:
        conditions = [
            "Submitted and unsubmitted reviews" if self.include_unsubmitted else "Submitted reviews",
            self.since and f"from {self.since}",
            self.until and f"up to {self.until}",
            self.document_format and f"of {self.document_format} documents",
            self.language and f"in {name_of(self.language)}",
            self.authored is not None
            and f"by judges who {'wrote' if self.authored else 'did not write'} the text",
            self.held_out and "of texts that no extractor learned from",
            self.extractor and f"for the phrases of {self.extractor}",
        ]
        return " ".join(str(condition) for condition in conditions if condition)


@dataclass(frozen=True)
class Selection:
    """A study seen through filters. Its arrays have an entry for each of the study's reviews."""

    data: StudyData
    filters: Filters = field(default_factory=Filters)
    _answers: dict[Callable, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def passes(self) -> np.ndarray:
        """Whether a review passes the filters."""
        reviews, filters = self.data.reviews, self.filters
        passes = pd.Series(True, index=reviews.index)
        if not filters.include_unsubmitted:
            passes &= reviews["submitted"]
        if filters.since:
            passes &= reviews["date"].dt.date >= filters.since
        if filters.until:
            passes &= reviews["date"].dt.date <= filters.until
        if filters.document_format:
            passes &= self.of_document("format") == filters.document_format
        if filters.language:
            passes &= self.of_document("language") == filters.language
        if filters.authored is not None:
            passes &= reviews["authored"].eq(filters.authored)
        if filters.held_out:
            passes &= ~reviews["document"].isin(self.data.runs["document"][self.data.runs["learned"]])
        return passes.to_numpy(bool)

    @cached_property
    def in_scope(self) -> np.ndarray:
        """Whether a review passes the filters and is no practice round, even if its judge is excluded."""
        return self.passes & (self.of_document("origin") != "practice")

    @cached_property
    def eligible(self) -> np.ndarray:
        """Whether a review's verdicts count."""
        return self.in_scope & ~self.data.judges["excluded"].to_numpy(bool)[self._of_review("judge")]

    @cached_property
    def credits(self) -> pd.DataFrame:
        """A row for each counted verdict and extractor whose list held the phrase, with its `decile`.

        A list of a later round is left out until all of it is judged: what it shares with others is better
        than the rest.
        """
        rows, runs = self._all_credits, self.data.runs
        later = runs[runs["round"] > 1]
        if later.empty:
            return rows
        document = self.clusters.document[rows["review"].to_numpy()]
        lists = document * len(self.data.protocol.extractors) + rows["extractor"].to_numpy()
        keys = (later["document"] * len(self.data.protocol.extractors) + later["extractor"]).to_numpy()
        judged = rows["phrase"].groupby(lists).nunique().reindex(keys, fill_value=0)
        return rows[~np.isin(lists, keys[judged.to_numpy() < later["list_size"].to_numpy()])]

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """Each counted verdict once."""
        return distinct(self._all_credits if self.extractor is None else self.credits)

    @cached_property
    def reviews(self) -> pd.DataFrame:
        """The reviews that have counted verdicts."""
        return self.data.reviews[self.per_review(self.verdicts) > 0]

    @cached_property
    def documents(self) -> pd.DataFrame:
        return self.data.documents.iloc[np.unique(self.reviews["document"])]

    @cached_property
    def learned(self) -> dict[str, int]:
        """For the extractors that were trained on any of the counted documents, on how many."""
        runs, names = self.data.runs, self.data.protocol.extractor_names
        if not runs["learned"].any():
            return {}
        own = runs["extractor"][runs["learned"] & runs["document"].isin(self.documents.index)]
        return {names[code]: int(count) for code, count in enumerate(np.bincount(own)) if count}

    @cached_property
    def clusters(self) -> Clusters:
        judge = self._of_review("judge")
        began = self.eligible & self.first_round & (self.per_review(self.data.judgments) > 0)
        return Clusters(judge, self._of_review("document"), 0 < len(np.unique(judge[began])) < MIN_JUDGES)

    @cached_property
    def first_round(self) -> np.ndarray:
        return self._of_review("round") == 1

    @cached_property
    def segment(self) -> np.ndarray:
        """The length segment of each review's document."""
        return self.segment_of(self.of_document("words"))

    @property
    def pooled(self) -> "Selection":
        """The same reviews with every extractor's phrases."""
        return self.remembered(_without_extractor) if self.filters.extractor else self

    @property
    def extractor(self) -> int | None:
        name = self.filters.extractor
        return self.data.protocol.extractor_names.index(name) if name else None

    def remembered(self, analysis: Callable[["Selection"], Answer]) -> Answer:
        """Run a costly analysis once. An answer that held the selection would keep its frames in memory."""
        if analysis not in self._answers:
            self._answers[analysis] = analysis(self)
        return self._answers[analysis]

    def rows(self, kind: int, reviews: np.ndarray) -> pd.DataFrame:
        """The judgments of one kind in the given reviews, for the chosen extractor."""
        rows = self.data.judgments
        wanted = (rows["kind"].to_numpy() == kind) & reviews[rows["review"].to_numpy()]
        if self.extractor is not None:
            wanted &= rows["extractor"].to_numpy() == self.extractor
        return rows if wanted.all() else rows[wanted]

    def credits_in(self, reviews: np.ndarray) -> pd.DataFrame:
        rows = self.rows(CORE, reviews)
        rank, size = rows["rank"].to_numpy(), rows["list_size"].to_numpy()
        listed = (rank >= 1) & (rank <= size)
        rows = rows if listed.all() else rows[listed]
        return rows.assign(decile=rank_decile(rank[listed], size[listed]).astype(np.int8))

    def per_review(self, rows: pd.DataFrame, values: np.ndarray | None = None) -> np.ndarray:
        """The sum of `values` over each review's rows, or the number of its rows."""
        return np.bincount(rows["review"].to_numpy(), values, minlength=len(self.data.reviews))

    def of_document(self, column: str) -> np.ndarray:
        return self.data.documents[column].to_numpy()[self._of_review("document")]

    def segment_of(self, words: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.data.protocol.length_segments, words)

    @cached_property
    def _all_credits(self) -> pd.DataFrame:
        return self.credits_in(self.eligible)

    def _of_review(self, column: str) -> np.ndarray:
        return self.data.reviews[column].to_numpy(int)


def _without_extractor(selection: Selection) -> Selection:
    return Selection(selection.data, replace(selection.filters, extractor=""))


def distinct(rows: pd.DataFrame) -> pd.DataFrame:
    """The first row of each verdict."""
    first = np.diff(rows["item"].to_numpy(), prepend=-1) != 0
    return rows if first.all() else rows[first]


def counts_as(rows: pd.DataFrame, side: str) -> np.ndarray:
    return rows["side"].to_numpy() == SIDES.index(side)


def is_accepted(rows: pd.DataFrame) -> np.ndarray:
    return counts_as(rows, "accept")


def decided(rows: pd.DataFrame) -> pd.DataFrame:
    """Without the verdicts that neither accept nor reject."""
    wanted = ~counts_as(rows, "neither")
    return rows if wanted.all() else rows[wanted]
