"""What judges accept, against what matching with gold or author keywords would have said."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.benchmark import gallina, schutz
from analysis.study.acceptance import Tally, tally, tally_by
from analysis.study.data import Gold
from analysis.study.intervals import Estimate
from analysis.study.selection import Selection, decided, is_accepted
from extractor.languages import ENGLISH

MAX_DOCUMENTS = 500  # matching works on strings, so a larger study is sampled
MATCHES = tuple(schutz.MatchKind)  # best first; a row's `match` is a position in it
SCHEMES = {"strict": schutz.STRICT, "fair": schutz.FAIR, "relaxed": schutz.RELAXED}
_FULL = MATCHES.index(schutz.MatchKind.FULL)


class Precisions(NamedTuple):
    """Of one extractor's judged phrases: the share that judges accept, and that each scheme credits."""

    judged: int
    human: Estimate
    matching: dict[str, Estimate]


class JudgedList(NamedTuple):
    """One extractor's judged phrases for one document, best first."""

    phrases: list[str]
    gold: Gold
    language: str = ENGLISH


class Lists(NamedTuple):
    """Each list once, however many judges saw it."""

    judged: list[JudgedList]
    entries: pd.Index  # a key for each of their phrases, in the same order

    def places(self, rows: pd.DataFrame) -> np.ndarray:
        """The position of each row's phrase among `entries`, or -1."""
        return self.entries.get_indexer(pd.Index(_entry_keys(rows)))

    def values(self, score: Callable[[Sequence[str], Gold, str], Sequence[float]]) -> np.ndarray:
        return np.array([value for each in self.judged for value in score(*each)])


@dataclass(frozen=True)
class GoldComparison:
    selection: Selection
    rows: pd.DataFrame  # the credits on documents with gold, each with its `match`
    sampled: bool
    lists: Lists = field(default_factory=lambda: Lists([], pd.Index([])))

    @property
    def documents(self) -> int:
        return self.rows["document"].nunique()

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """Each verdict once, with the best match that its phrase has in any list."""
        return self.rows.sort_values("match", kind="stable").drop_duplicates("item").sort_index()

    def by_match(self) -> list[Tally]:
        verdicts = self.verdicts
        return tally_by(self.selection, verdicts, verdicts["match"].to_numpy(), len(MATCHES))

    def accepted_but_not_exact(self) -> Estimate:
        """The share of accepted phrases that strict matching, which does not stem, counts as errors."""
        accepted = self.verdicts[is_accepted(self.verdicts)]
        return self.share(accepted, accepted["match"].to_numpy() != _FULL)

    def by_extractor(self) -> dict[str, Precisions]:
        names = self.selection.data.protocol.extractor_names
        present = np.unique(self.rows["extractor"])
        return {names[code]: self._precisions(self.rows[self.rows["extractor"] == code]) for code in present}

    def _precisions(self, rows: pd.DataFrame) -> Precisions:
        settled = decided(rows)
        matching = {
            scheme: self.share(settled, credits_of(weights)[settled["match"].to_numpy()])
            for scheme, weights in SCHEMES.items()
        }
        return Precisions(len(rows), tally(self.selection, rows).accept_ratio, matching)

    def share(self, rows: pd.DataFrame, values: np.ndarray) -> Estimate:
        """The mean of a value from 0 to 1 a row."""
        per_review = self.selection.per_review
        return self.selection.clusters.proportion(per_review(rows, values), per_review(rows))


def against_gold(selection: Selection) -> GoldComparison | None:
    """None where no judged document has gold. The authors' own list is left out: it matches itself."""
    found = selection.remembered(_matched_rows)
    return GoldComparison(selection, *found) if found else None


def _matched_rows(selection: Selection) -> tuple[pd.DataFrame, bool, Lists] | None:
    data = selection.data
    if not data.texts.has_gold():
        return None
    positions = dict(zip(selection.documents["key"].tolist(), selection.documents.index, strict=True))
    found = list(islice(data.texts.gold(list(positions)), MAX_DOCUMENTS + 1))
    golds = {positions[key]: gold for key, gold in found[:MAX_DOCUMENTS]}
    with_gold = np.isin(selection.clusters.document, list(golds))
    rows = selection.credits
    rows = rows[with_gold[rows["review"].to_numpy()] & rows["extractor"].isin(data.protocol.systems)]
    if rows.empty:
        return None
    rows = rows.assign(document=selection.clusters.document[rows["review"].to_numpy()])
    lists = _lists(selection, rows, golds)
    matched = rows.assign(match=lists.values(_match)[lists.places(rows)]).reset_index(drop=True)
    return matched, len(found) > MAX_DOCUMENTS, lists


def _lists(selection: Selection, rows: pd.DataFrame, golds: dict[int, Gold]) -> Lists:
    entries = rows[["document", "extractor", "rank", "phrase"]].drop_duplicates(["extractor", "phrase"])
    entries = entries.sort_values(["document", "extractor", "rank"])
    texts = selection.data.texts.phrases(entries["phrase"].unique().tolist())
    ranked: dict[tuple[int, int], list[str]] = {}
    for document, extractor, _, phrase in entries.to_numpy().tolist():
        ranked.setdefault((document, extractor), []).append(texts.get(phrase, ""))
    language = selection.data.documents["language"].tolist()
    judged = [
        JudgedList(phrases, golds[document], language[document]) for (document, _), phrases in ranked.items()
    ]
    return Lists(judged, pd.Index(_entry_keys(entries)))


def _entry_keys(rows: pd.DataFrame) -> np.ndarray:
    return rows["phrase"].to_numpy(np.int64) << 16 | rows["extractor"].to_numpy(np.int64)


def _match(phrases: Sequence[str], gold: Gold, language: str) -> list[int]:
    if gold.stemmed:
        phrases = gallina.stem_all(phrases, language)
    return [MATCHES.index(match.kind) for match in schutz.match(phrases, gold.items, language)]


def credits_of(weights: schutz.Weights) -> np.ndarray:
    """What each of MATCHES earns."""
    return np.array([schutz.credit(Counter([kind]), weights) for kind in MATCHES])
