"""The study's comparison of extractors, run on a language model's verdicts and on people's."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analysis.study.comparison import Comparison, Pair, compare
from analysis.study.selection import Filters, Selection


class Conclusions(NamedTuple):
    """The study's comparison twice, on the documents whose counted phrases the model has all judged."""

    documents: int
    people: Comparison
    model: Comparison

    @property
    def pairs(self) -> list[tuple[Pair, Pair]]:
        """People's test of each pair, and the model's. Each has its own leader first."""
        own = {frozenset(pair[:2]): pair for pair in self.model.pairs}
        return [(pair, own[names]) for pair in self.people.pairs if (names := frozenset(pair[:2])) in own]

    @property
    def tested(self) -> list[tuple[Pair, Pair]]:
        return [both for both in self.pairs if all(pair.corrected_p is not None for pair in both)]

    @property
    def same_conclusion(self) -> bool | None:
        """None where there are too few documents for any test."""
        return all(winner(people) == winner(model) for people, model in self.tested) if self.tested else None

    @property
    def same_order(self) -> bool:
        return all(_leader(people) == _leader(model) for people, model in self.pairs)


def winner(pair: Pair) -> str | None:
    return pair.first if pair.differs else None


def conclusions_of(selection: Selection, verdicts: pd.Series) -> Conclusions | None:
    """`verdicts` are the model's, by phrase. None where no two extractors can be compared."""
    rows = selection.credits.assign(document=selection.clusters.document[selection.credits["review"]])
    rows = rows[~rows["document"].isin(rows["document"][~rows["phrase"].isin(verdicts.index)])]
    if rows.empty or len(selection.data.protocol.extractors) < 2:
        return None
    documents = rows["document"].unique()
    people, model = _on_documents(selection, documents), _as_only_judge(selection, rows, verdicts)
    conclusions = Conclusions(len(documents), compare(people), compare(model))
    return conclusions if conclusions.pairs else None


def _on_documents(selection: Selection, documents: np.ndarray) -> Selection:
    rows = selection.data.judgments
    kept = rows[np.isin(selection.clusters.document, documents)[rows["review"].to_numpy()]]
    return Selection(replace(selection.data, judgments=kept.reset_index(drop=True)), selection.filters)


def _as_only_judge(selection: Selection, credits: pd.DataFrame, verdicts: pd.Series) -> Selection:
    """The same lists, in a study where the model alone reviewed each document, once."""
    data, rows = selection.data, credits.drop_duplicates(["phrase", "extractor"]).sort_values("phrase")
    review, documents = pd.factorize(rows["document"])
    judgments = rows.assign(review=review, item=rows["phrase"], verdict=rows["phrase"].map(verdicts))
    submitted = selection.reviews.groupby("document")["submitted"].any()[documents].to_numpy()
    reviews = pd.DataFrame({"judge": 0, "document": documents, "authored": False, "submitted": submitted})
    frames: dict[str, Any] = {
        "judges": pd.DataFrame({"excluded": [False]}),
        "reviews": reviews,
        "ratings": data.ratings[:0],
        "judgments": judgments[data.judgments.columns].reset_index(drop=True),
    }
    return Selection(replace(data, **frames), Filters(include_unsubmitted=True))


def _leader(pair: Pair) -> str | None:
    return pair.first if pair.fit.value > 1e-12 else None
