"""Each first-round review's verdicts on every list of its document, put together from all rounds.

Lists are scored and paired within a first-round review, with its own judge's later verdicts. For a phrase
that its judge never saw, it borrows another's: first of a judge who stood in, and each such verdict in turn.
"""

import numpy as np
import pandas as pd

from analysis.study.selection import Selection

_COLUMNS = ["review", "phrase", "extractor", "rank", "list_size", "side"]


def whole_lists(selection: Selection) -> pd.DataFrame:
    """Credits, under the review that they are scored in. Only an unsubmitted first round may be partial."""
    rows = selection.credits[_COLUMNS]
    gaps = _has_gap(selection, rows)
    if not gaps.any():
        return rows[selection.first_round[rows["review"].to_numpy()]]
    document = selection.clusters.document
    affected = np.isin(document, document[gaps.any(axis=1)])[rows["review"].to_numpy()]
    rows = pd.concat([rows[~affected], _filled(selection, rows[affected])[_COLUMNS]], ignore_index=True)
    review = rows["review"].to_numpy()
    return rows[
        selection.first_round[review] & ~_has_gap(selection, rows)[review, rows["extractor"].to_numpy()]
    ]


def of_runs(selection: Selection, column: str) -> np.ndarray:
    """A row a review and a column an extractor; 0 where that did not run on the review's document."""
    data = selection.data
    table = np.zeros((len(data.documents), len(data.protocol.extractors)), int)
    table[data.runs["document"].to_numpy(int), data.runs["extractor"].to_numpy(int)] = data.runs[column]
    return table[selection.clusters.document]


def _has_gap(selection: Selection, rows: pd.DataFrame) -> np.ndarray:
    """For each review and extractor, whether a list that ought to be whole lacks verdicts."""
    sizes = of_runs(selection, "list_size")
    cells = rows["review"].to_numpy(np.int64) * sizes.shape[1] + rows["extractor"].to_numpy()
    judged = np.bincount(cells, minlength=sizes.size).reshape(sizes.shape)
    due = selection.data.reviews["submitted"].to_numpy(bool)[:, None] | (of_runs(selection, "round") > 1)
    return due & (judged < sizes) & (selection.eligible & selection.first_round)[:, None]


def _filled(selection: Selection, rows: pd.DataFrame) -> pd.DataFrame:
    reviews = selection.data.reviews[["judge", "document", "submitted"]]
    rows = rows.join(reviews[["judge", "document"]], on="review")
    seats = reviews[reviews.index.isin(rows["review"]) & selection.first_round].reset_index(names="seat")
    rows = rows.merge(seats[["judge", "document", "seat"]], how="left")
    own = rows.dropna(subset="seat")
    rows["stands_in"] = rows["seat"].isna()
    lenders = rows[rows["stands_in"] == rows.groupby("phrase")["stands_in"].transform("max")]
    verdicts = lenders[["document", "phrase", "review"]].drop_duplicates().sort_values("review")
    verdicts["turn"] = verdicts.groupby("phrase").cumcount()

    offers = verdicts.groupby(["document", "phrase"]).size().reset_index(name="turns")
    wanted = offers.merge(seats.loc[seats["submitted"], ["document", "seat"]]).sort_values("seat")
    had = wanted.merge(own[["seat", "phrase"]].drop_duplicates(), how="left", indicator=True)
    lacking = had[had["_merge"] == "left_only"]
    lacking = lacking.assign(turn=lacking.groupby("phrase").cumcount() % lacking["turns"])
    borrowed = lacking[["seat", "phrase", "turn"]].merge(verdicts).merge(lenders[_COLUMNS])
    filled = pd.concat([own, borrowed])
    return filled.assign(review=filled["seat"].astype(int))
