"""Scoring a list that no judge has seen, on the verdicts that a study already has."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.study.by_language import phrase_keys
from analysis.study.names import by_hash
from analysis.study.ranking import DEPTH
from analysis.study.selection import Selection, counts_as, distinct, is_accepted
from analysis.study.vocabulary import EXTRA
from analysis.wording import counted
from extractor.errors import KeyjuryError
from extractor.phrases import phrase_key
from extractor.readers.cleaning import clean_text

ENOUGH_JUDGED = 0.5


class _Known(NamedTuple):
    acceptance: float  # the share of its judges that accepted it; NaN if none accepted or rejected it
    proposers: int  # the study's extractors that have it in their top ten


class _Places(NamedTuple):
    """A document's first ten phrases."""

    length: int
    accepted: float
    decided: int
    unjudged: int

    def precision(self, rate: float) -> float:
        return (self.accepted + rate * self.unjudged) / max(self.decided + self.unjudged, 1)

    def yield_at(self, rate: float) -> float:
        return (self.accepted + rate * self.unjudged) / max(
            self.decided + self.unjudged + DEPTH - self.length, 1
        )


@dataclass(frozen=True)
class ListEstimate:
    """Shares are means over the study's judged documents, from 0 to 1."""

    name: str
    documents: int
    missing: int  # documents that the file does not name, which score zero
    unknown: int  # its ids that name no judged document
    list_length: float
    unjudged: int
    judged_share: float
    unjudged_rate: float  # how often an unjudged phrase is taken to be accepted
    precision_at_10: float
    precision_at_10_low: float
    precision_at_10_high: float
    yield_at_10: float

    @property
    def too_little_judged(self) -> bool:
        return self.judged_share < ENOUGH_JUDGED

    def remarks(self) -> Iterator[str]:
        if self.too_little_judged:
            yield (
                f"Too little of {self.name} is judged to trust the estimate: {self.judged_share:.0%} of "
                f"its top {DEPTH}. Only the bounds hold. Add it to the study, and its "
                f"{counted(self.unjudged, 'new phrase')} can be judged."
            )
        if self.missing:
            yield f"{self.name} has no line for {counted(self.missing, 'document')}, where it scores zero."
        if self.unknown:
            yield f"Left out: {counted(self.unknown, 'line')} of {self.name}, for no judged document."


def estimate_list(selection: Selection, predictions: Mapping[str, Sequence[str]], name: str) -> ListEstimate:
    """An unjudged phrase is accepted as often as the judged ones that a single extractor proposed.

    Phrases that several propose are better, so leaving the unjudged out would flatter the list.
    """
    known = selection.pooled.remembered(_known_phrases)
    lines = _lines(selection, list(known), predictions, name)
    language = selection.data.documents["language"]
    lists = {each: _top(predictions[lines[each]], language[each]) if each in lines else [] for each in known}
    places = [_places(lists[document], phrases) for document, phrases in known.items()]
    rate, listed = _lone_acceptance(known, lists), [each for each in places if each.length]
    return ListEstimate(
        name=name,
        documents=len(known),
        missing=len(known) - len(lines),
        unknown=len(predictions) - len(set(lines.values())),
        list_length=fmean(each.length for each in places),
        unjudged=sum(each.unjudged for each in places),
        judged_share=fmean(1 - each.unjudged / each.length for each in listed) if listed else 1,
        unjudged_rate=rate,
        precision_at_10=fmean(each.precision(rate) for each in places),
        precision_at_10_low=fmean(each.precision(0) for each in places),
        precision_at_10_high=fmean(each.precision(1) for each in places),
        yield_at_10=fmean(each.yield_at(rate) for each in places),
    )


def _lines(
    selection: Selection, documents: list[int], predictions: Mapping[str, object], name: str
) -> dict[int, str]:
    if not documents:
        raise KeyjuryError("No verdict of this study counts yet, so there is nothing to score a list on.")
    names, ids, keys = selection.data.texts.names(), by_hash(predictions), selection.data.documents["key"]
    found = {each: next((ids[name] for name in names[keys[each]] if name in ids), None) for each in documents}
    lines = {document: line for document, line in found.items() if line is not None}
    if not lines:
        raise KeyjuryError(
            f"No id in {name} names a judged document of this study. An id is a document’s dataset id or "
            "file name. An export of format 1 has those only if it was made with --with-names."
        )
    if (twice := pd.Series(list(lines.values()))).duplicated().any():
        raise KeyjuryError(
            f"The id “{twice[twice.duplicated()].iloc[0]}” in {name} fits several documents. Name each by "
            "its path, or by its id in the export."
        )
    return lines


def _top(phrases: Sequence[str], language: str) -> list[str]:
    keys = (phrase_key(clean_text(phrase), language) for phrase in phrases)
    return list(dict.fromkeys(filter(None, keys)))[:DEPTH]


def _places(keys: Sequence[str], known: Mapping[str, _Known]) -> _Places:
    shares = np.array([known[key].acceptance for key in keys if key in known], float)
    return _Places(
        len(keys), float(np.nansum(shares)), int((~np.isnan(shares)).sum()), len(keys) - len(shares)
    )


def _lone_acceptance(known: Mapping[int, Mapping[str, _Known]], lists: Mapping[int, Sequence[str]]) -> float:
    """Where the new list has all such phrases, any other that it lacks serves, and at last all."""
    phrases = [
        (key in lists[document], phrase.proposers != 1, phrase.acceptance)
        for document, of_document in known.items()
        for key, phrase in of_document.items()
        if not np.isnan(phrase.acceptance)
    ]
    fittest = min((phrase[:2] for phrase in phrases), default=None)
    return fmean([phrase[2] for phrase in phrases if phrase[:2] == fittest] or [0.5])


def _known_phrases(selection: Selection) -> dict[int, dict[str, _Known]]:
    """By document and phrase key. Verdicts beyond the core list serve too.

    Imported lists may have kept their own verdicts on one phrase. The first stands, as when a list is added.
    """
    rows = pd.concat([selection.verdicts, distinct(selection.rows(EXTRA, selection.eligible))])
    keys = pd.Series(phrase_keys(selection, rows), dtype=object)

    def keyed(frame: pd.DataFrame) -> list[np.ndarray]:
        return [selection.clusters.document[frame["review"].to_numpy()], keys[frame["phrase"]].to_numpy()]

    rows = rows[rows["phrase"].to_numpy() == rows["phrase"].groupby(keyed(rows)).transform("min").to_numpy()]
    accepted = pd.Series(np.where(counts_as(rows, "neither"), np.nan, is_accepted(rows)))
    credits = selection.credits
    top = credits[(credits["rank"] <= DEPTH) & credits["extractor"].isin(selection.data.protocol.systems)]
    proposers = top["extractor"].groupby(keyed(top)).nunique().to_dict()
    known: dict[int, dict[str, _Known]] = {}
    for place, share in accepted.groupby(keyed(rows)).mean().to_dict().items():
        document, key = place  # type: ignore[misc]
        known.setdefault(document, {})[key] = _Known(share, proposers.get(place, 0))  # type: ignore[has-type]
    return known
