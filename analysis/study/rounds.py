"""What each round of a study asked for, and which lists still wait for theirs."""

from typing import NamedTuple

import numpy as np

from analysis.study.comparison import Comparison
from analysis.study.selection import Selection
from analysis.study.vocabulary import REPEAT
from analysis.wording import counted, listed


class Round(NamedTuple):
    round: int
    extractors: list[str]  # whose lists it brought
    documents: int
    reviews: int
    verdicts: int
    repeats: int
    by_earlier_judges: int  # reviews by a judge of the document's first round

    def __str__(self) -> str:
        work = f"{counted(self.verdicts, 'verdict')} in {counted(self.reviews, 'review')}"
        text = f"Round {self.round}, for {listed(self.extractors or ['no list'])}: {work}"
        text += f" of {counted(self.documents, 'document')}"
        if self.round == 1:
            return f"{text}."
        return (
            f"{text}, {self.by_earlier_judges:,} of them by a judge of the first round. They were mixed with "
            f"{counted(self.repeats, 'phrase')} judged before, whose second verdicts do not count."
        )


def rounds(selection: Selection) -> list[Round]:
    data, reviews = selection.data, selection.reviews
    repeats = selection.rows(REPEAT, selection.eligible).drop_duplicates("item")
    verdicts, repeated = selection.per_review(selection.verdicts), selection.per_review(repeats)
    seats = data.reviews.loc[selection.first_round, ["judge", "document"]]
    found = []
    for number in np.union1d(data.runs["round"], reviews["round"]).astype(int).tolist():
        own, extractors = (
            reviews[reviews["round"] == number],
            data.runs["extractor"][data.runs["round"] == number],
        )
        names = [data.protocol.extractor_names[code] for code in np.unique(extractors)]
        counts = (
            own["document"].nunique(),
            len(own),
            int(verdicts[own.index].sum()),
            int(repeated[own.index].sum()),
        )
        found.append(Round(number, names, *counts, len(own.merge(seats)) if number > 1 else 0))
    return found


def round_notes(selection: Selection, comparison: Comparison) -> list[str]:
    """What a reader of a comparison must know, if extractors came late."""
    entries = selection.data.protocol.extractors
    late = {entry.name for entry in entries if entry.added_at}
    if not late:
        return []
    notes = [
        f"{listed(sorted(late))} joined after judging had begun. That changed no earlier verdict, "
        "precision or yield. Recall, average precision and nDCG do change, as the pool of phrases grows."
    ]
    judged = len(selection.documents)
    return notes + [
        f"{each.name} is scored on the {each.documents:,} of {counted(judged, 'document')} where its "
        "whole list is judged. Its differences are paired on those; the others’ means are over all."
        for each in comparison.standings
        if each.name in late and not each.is_reference and each.documents < judged
    ]
