"""The verdicts behind one bar or table cell."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.study.gold import MATCHES, against_gold
from analysis.study.selection import Selection, counts_as, distinct
from analysis.study.verdicts import Scale
from analysis.study.vocabulary import CAUSES, EXTRA, label
from extractor.languages import name_of

_SIDE_TITLES = {"accept": "Accepted phrases", "reject": "Rejected phrases"}


@dataclass(frozen=True)
class Slice:
    """Conditions on a verdict; None is no condition. `proposed_by` replaces the extractor in the filters."""

    verdict: str | None = None  # a key of the study's scale, or else a side
    segment: int | None = None  # counted from 0
    decile: int | None = None
    proposed_by: str | None = None
    top: int | None = None
    cause: str | None = None
    with_gold: bool | None = None
    match: str | None = None
    present: bool | None = None
    judge: str | None = None
    runs: int | None = None  # by judges who reviewed this many documents
    extra: bool | None = None
    side: str | None = None  # all verdicts that count as "accept", or as "reject"
    written_in: str | None = None  # the documents' language

    def rows(self, selection: Selection) -> pd.DataFrame:
        """The rows of the judgments frame that the bar counts.

        That is each verdict once, but in a decile once for each extractor that put the phrase there.
        """
        rows = self._source(selection)
        names = selection.data.protocol.extractor_names
        equal = {
            "decile": self.decile,
            "present": self.present,
            "extractor": self.proposed_by and names.index(self.proposed_by),
            "cause": self.cause and CAUSES.index(self.cause),
        }
        wanted = self._reviews(selection)[rows["review"].to_numpy()]
        for column, value in equal.items():
            if value is not None:
                wanted &= rows[column].to_numpy() == value
        scale = selection.data.protocol.scale
        if self.verdict in scale.keys:
            wanted &= rows["verdict"].to_numpy() == scale.code(self.verdict)
        elif side := self.side or self.verdict:
            wanted &= counts_as(rows, side)
        if self.top:
            wanted &= rows["rank"].to_numpy() <= self.top
        return rows[wanted] if self.decile and not self.cause else distinct(rows[wanted])

    def selection_of(self, selection: Selection) -> Selection:
        return selection.pooled if self.proposed_by or self.judge else selection

    def title(self, selection: Selection) -> str:
        segments = selection.data.protocol.segment_labels
        conditions = [
            self._subject(selection.data.protocol.scale),
            self.proposed_by and f"from {self.proposed_by}",
            self.top and f"in the top {self.top}",
            self.decile and f"in rank decile {self.decile}",
            self.segment is not None and f"in documents of {segments[self.segment].lower()} words",
            self.written_in and f"in {name_of(self.written_in)}",
            self.with_gold and "in documents with gold",
            self.extra and "beyond the core list",
            self.present is not None and ("found in the text" if self.present else "absent from the text"),
            self.judge and f"judged by {self.judge}",
            self.runs and f"from judges with {self.runs} {'run' if self.runs == 1 else 'runs'}",
            self.cause and f"(cause: {label(self.cause).lower()})",
            self.match and f"(against gold: {label(self.match).lower()})",
        ]
        return " ".join(str(condition) for condition in conditions if condition)

    def _subject(self, scale: Scale) -> str:
        if self.verdict not in scale.keys:
            return _SIDE_TITLES.get(self.side or self.verdict or "", "Phrases")
        verdict = scale[self.verdict]
        if scale.keys_of("accept") == (verdict.key,):
            return _SIDE_TITLES["accept"]
        return (
            f"Phrases {'rejected' if verdict.counts_as == 'reject' else 'judged'} as {verdict.label.lower()}"
        )

    def _source(self, selection: Selection) -> pd.DataFrame:
        selection = self.selection_of(selection)
        if self.extra:
            return selection.rows(EXTRA, selection.eligible).assign(decile=0)
        if self.match or self.with_gold:
            return self._against_gold(selection)
        if self.judge:  # an excluded judge's verdicts count nowhere, but their own row leads to them
            return selection.credits_in(selection.in_scope)
        return (
            selection.credits
            if self.decile or self.proposed_by or self.top or self.cause
            else selection.verdicts
        )

    def _against_gold(self, selection: Selection) -> pd.DataFrame:
        gold = against_gold(selection)
        if gold is None:
            return selection.credits.iloc[:0]
        return gold.verdicts[gold.verdicts["match"] == MATCHES.index(self.match)] if self.match else gold.rows

    def _reviews(self, selection: Selection) -> np.ndarray:
        judge = selection.clusters.judge
        wanted = np.ones(len(judge), bool)
        if self.segment is not None:
            wanted &= selection.segment == self.segment
        if self.written_in:
            wanted &= selection.of_document("language") == self.written_in
        if self.judge:
            wanted &= (selection.data.judges["pseudonym"] == self.judge).to_numpy()[judge]
        if self.runs:
            runs = np.bincount(selection.reviews["judge"], minlength=len(selection.data.judges))
            wanted &= runs[judge] == self.runs
        return wanted


Link = Callable[[Slice], str]  # the address of a slice's phrases, or "" for none
