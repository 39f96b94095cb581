"""Each judge's pace, attention checks and consistency. A flag excludes nobody: an admin decides."""

import pandas as pd

from analysis.study.selection import Selection, counts_as, decided, distinct, is_accepted
from analysis.study.vocabulary import CHECK, CORE, EXTRA, REPEAT

RUSHED_SECONDS = 1.0  # a phrase; the judges of 2008 took about four
TOLERATED_FAILURES = 0.1  # of the attention checks


def judge_records(selection: Selection) -> pd.DataFrame:
    """A row for each judge with verdicts that pass the filters, whether excluded or not."""
    selection = selection.pooled
    counts = _review_counts(selection).groupby(selection.clusters.judge).sum()
    counts = counts[counts["judged"] > 0]
    records = selection.data.judges.loc[counts.index, ["pseudonym", "excluded"]].join(counts)
    pace = records["seconds"] / records["timed"].where(records["timed"] > 0)
    return records.drop(columns=["seconds", "timed"]).assign(
        unblinded=selection.data.unblinded[counts.index],
        seconds_per_phrase=pace,
        consistency=records["repeats_same"] / records["repeats"].where(records["repeats"] > 0),
        rushed=pace < RUSHED_SECONDS,
        failed_checks=records["checks"] - records["checks_passed"] > TOLERATED_FAILURES * records["checks"],
    )


def unblinded_judges(selection: Selection) -> int:
    """How many of the judges who count could see which extractor proposed what."""
    return int(selection.data.unblinded[selection.reviews["judge"].unique()].sum())


def flags(record: pd.Series | dict) -> list[str]:
    return [flag for flag in ("failed_checks", "rushed") if record[flag]]


def _review_counts(selection: Selection) -> pd.DataFrame:
    rows = distinct(selection.data.judgments[["review", "item", "phrase", "kind", "side"]])
    rows = rows[selection.in_scope[rows["review"].to_numpy()]]
    kind, accepted = rows["kind"].to_numpy(), is_accepted(rows)
    repeats = _repeats(
        decided(rows.assign(accepted=accepted, judge=selection.clusters.judge[rows["review"]]))
    )
    seconds = selection.data.reviews["active_seconds"].to_numpy(float) * selection.in_scope
    judged = selection.per_review(rows, kind == CORE)
    counts = {
        "reviews": judged > 0,
        "judged": judged,
        "accepted": selection.per_review(rows, (kind == CORE) & accepted),
        "rejected": selection.per_review(rows, (kind == CORE) & counts_as(rows, "reject")),
        "timed": selection.per_review(rows, kind != EXTRA) * (seconds > 0),
        "checks": selection.per_review(rows, kind == CHECK),
        "checks_passed": selection.per_review(rows, (kind == CHECK) & counts_as(rows, "reject")),
        "repeats": selection.per_review(repeats),
        "repeats_same": selection.per_review(repeats, repeats["same"].to_numpy()),
    }
    return pd.DataFrame(counts).astype(int).assign(seconds=seconds)


def _repeats(rows: pd.DataFrame) -> pd.DataFrame:
    """Each second verdict on a phrase, and whether it is the `same` as the first: accept or reject."""
    again = rows[rows["kind"] == REPEAT]
    first = rows[(rows["kind"] == CORE) & rows["phrase"].isin(again["phrase"])]
    both = again.merge(first.drop(columns="review"), on=["judge", "phrase"])
    return both.assign(same=both["accepted_x"] == both["accepted_y"])
