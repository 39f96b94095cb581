"""What judges said beyond their verdicts: repeats, corrections and the keyphrases that they missed."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.study.by_language import phrase_keys
from analysis.study.intervals import Estimate
from analysis.study.ranking import ListScores
from analysis.study.selection import Selection
from analysis.study.whole_lists import of_runs, whole_lists
from extractor.phrases import phrase_key


class ListSuggestions(NamedTuple):
    """One extractor's means over documents."""

    repeat_share: Estimate
    recall: Estimate
    recall_with_added: Estimate


def has_suggestions(selection: Selection) -> bool:
    return not (
        _counted(selection, selection.data.amendments).empty
        and _counted(selection, selection.data.additions).empty
    )


def additions(selection: Selection) -> pd.DataFrame:
    """With `present`, and `candidate`: whether any extractor had it, or None if that is not known."""
    rows = _counted(selection, selection.data.additions)
    names, ran = selection.data.protocol.extractor_names, of_runs(selection, "round") > 0
    candidate = [
        True
        if any(ranks.values())
        else False
        if all(name in ranks for name in np.compress(ran[review], names))
        else None
        for review, ranks in zip(rows["review"], rows["ranks"], strict=True)
    ]
    rows = rows.assign(present=rows["occurrences"] > 0, candidate=pd.Series(candidate, rows.index, object))
    return rows.sort_values(["document", "judge", "text"])


def corrections(selection: Selection) -> pd.DataFrame:
    """With the phrase's `text`, the `verdict`'s label, and the `extractors` that proposed it."""
    rows, protocol = _counted(selection, selection.data.amendments), selection.data.protocol
    rows = rows[rows["correction"] != ""].astype({"phrase": int}).drop_duplicates(["review", "phrase"])
    judged = selection.data.judgments[["review", "phrase", "verdict", "extractor"]]
    judged = judged[judged["phrase"].isin(rows["phrase"]) & (judged["extractor"] >= 0)]
    if selection.extractor is not None:
        judged = judged[judged["extractor"] == selection.extractor]
    found = judged.groupby(["review", "phrase"]).agg(
        verdict=("verdict", "first"), extractors=("extractor", "unique")
    )
    rows = rows.merge(found.reset_index())
    texts, names = selection.data.texts.phrases(rows["phrase"].unique().tolist()), protocol.extractor_names
    return rows.assign(
        text=[texts.get(phrase, "") for phrase in rows["phrase"]],
        verdict=[protocol.verdicts[code].label for code in rows["verdict"]],
        extractors=rows["extractors"].map(lambda codes: [names[code] for code in sorted(codes)]),
    ).sort_values(["document", "text", "judge"])


def by_extractor(selection: Selection) -> dict[str, ListSuggestions]:
    selection = selection.pooled
    repeats, missed, found = _repeats(selection), _missed(selection), {}
    for code, name in enumerate(selection.data.protocol.extractor_names):
        scores = ListScores(selection, code)
        lengths = scores.length()
        shares = repeats[:, code] / np.where(lengths > 0, lengths, np.nan)
        means = (
            selection.clusters.mean_share(each) for each in (shares, scores.recall(), scores.recall(missed))
        )
        found[name] = ListSuggestions(*means)
    return found


def _counted(selection: Selection, rows: pd.DataFrame) -> pd.DataFrame:
    """With each row's judge and document."""
    rows = rows.astype({"review": int})
    return rows[selection.eligible[rows["review"].to_numpy()]].join(
        selection.data.reviews[["judge", "document"]], on="review"
    )


def _in_first_round(selection: Selection, rows: pd.DataFrame) -> pd.DataFrame:
    """Under the review that the judge's lists are scored in."""
    first = selection.data.reviews.loc[selection.first_round, ["judge", "document"]]
    return rows.drop(columns="review").merge(first.reset_index(names="review"))


def _repeats(selection: Selection) -> np.ndarray:
    """For each review and extractor, the pairs of phrases that are the same and both in its list.

    An imported mark may name its own phrase by mistake. It still says that the phrase is a repeat.
    """
    counts = np.zeros((len(selection.data.reviews), len(selection.data.protocol.extractors)))
    marks = _in_first_round(selection, _counted(selection, selection.data.amendments))
    marks = marks[marks["same_as"] != ""].astype({"phrase": int})
    lists = selection.remembered(whole_lists)
    lists = lists.loc[lists["review"].isin(marks["review"]), ["review", "extractor", "phrase"]]
    keys, language = phrase_keys(selection, lists), selection.of_document("language")
    held = {(review, extractor, keys.get(phrase)) for review, extractor, phrase in lists.to_numpy().tolist()}
    marked = marks.merge(lists)[["review", "extractor", "phrase", "same_as"]].itertuples(index=False)
    pairs = {
        (review, extractor, frozenset([keys.get(phrase), key]))
        for review, extractor, phrase, twin in marked
        if (review, extractor, key := phrase_key(twin, language[review])) in held
    }
    for review, extractor, _ in pairs:
        counts[review, extractor] += 1
    return counts


def _missed(selection: Selection) -> np.ndarray:
    """For each review, its added phrases; not those that a later extractor has put before the judges."""
    rows = _in_first_round(selection, _counted(selection, selection.data.additions))
    names, sizes = selection.data.protocol.extractor_names, of_runs(selection, "list_size")
    unlisted = [
        not any(0 < (ranks.get(name) or 0) <= size for name, size in zip(names, sizes[review], strict=True))
        for review, ranks in zip(rows["review"], rows["ranks"], strict=True)
    ]
    return np.bincount(rows["review"].to_numpy(int), np.array(unlisted, float), len(sizes))
