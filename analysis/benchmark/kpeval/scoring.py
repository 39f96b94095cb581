"""One document's predictions against its gold: repeats go, and both are divided into present and absent."""

from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from analysis.benchmark import gallina
from analysis.benchmark.datasets import Gold, Record
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.presence import StemmedText
from analysis.benchmark.semantic import Encoder, Meaning

_LONG_LIST = 20  # phrases; a generator seldom gives half as many


class Presence(IntEnum):
    """PRMU (Boudin and Gallina 2021): a phrase's stems occur in sequence, all, in part or not at all."""

    PRESENT = 0
    REORDERED = 1
    MIXED = 2
    UNSEEN = 3


class Result(NamedTuple):
    id: str
    all: Outcome
    present: Outcome | None  # None if the document has no text, as are the next two
    absent: Outcome | None
    prmu: list[tuple[int, int, int]] | None  # for each `Presence`: the hits, predictions and gold
    duplicate_tokens: float
    meaning: Meaning | None  # None without an encoder


class Scorer:
    """One document's gold, prepared once for all systems."""

    def __init__(self, record: Record, kind: str, encoder: Encoder | None) -> None:
        self._record, self._encoder = record, encoder
        self._gold = _without_repeats(record.gold[kind], record.stemmed, record.rules)
        self._stems = gallina.stem_gold(self._gold, record.stemmed, record.rules)
        self._text = None if record.text is None else StemmedText(record)
        self._presences = [min(self._presence(form, record.stemmed) for form in item) for item in self._gold]

    def result(self, phrases: list[str]) -> Result:
        record = self._record
        stems = gallina.stem_all(phrases, record.rules)
        distinct: dict[str, str] = {}
        for stem, phrase in zip(stems, phrases, strict=True):
            distinct.setdefault(stem, phrase)
        # A prediction that matches a gold item goes with that item, in whichever variant it occurs.
        known = {form: each for item, each in zip(self._stems, self._presences, strict=True) for form in item}
        ranking = {s: known[s] if s in known else self._presence(phrase) for s, phrase in distinct.items()}

        def part(*presences: Presence) -> Outcome:
            gold = [
                item for item, each in zip(self._stems, self._presences, strict=True) if each in presences
            ]
            return _outcome([stem for stem, each in ranking.items() if each in presences], gold)

        has_text, encoder = self._text is not None, self._encoder
        return Result(
            id=record.id,
            all=part(*Presence),
            present=part(Presence.PRESENT) if has_text else None,
            absent=part(Presence.REORDERED, Presence.MIXED, Presence.UNSEEN) if has_text else None,
            prmu=[(len(o.ranks), o.predicted, o.gold) for o in map(part, Presence)] if has_text else None,
            duplicate_tokens=_duplicate_share(" ".join(stems).split()),
            meaning=encoder.meaning(phrases, self._gold, record.stemmed, record.rules) if encoder else None,
        )

    def _presence(self, phrase: str, stemmed: bool = False) -> Presence:
        if self._text is None or self._text.holds(phrase, stemmed):
            return Presence.PRESENT
        share = self._text.share_held(phrase, stemmed)
        return Presence.REORDERED if share == 1 else Presence.MIXED if share else Presence.UNSEEN


def remarks_on(results: list[Result]) -> list[str]:
    """What would mislead a reader who took these scores for a generator's on a tidy dataset."""
    remarks = []
    if empty := sum(not result.all.gold for result in results):
        remarks.append(f"Documents with empty gold, which score zero as in KPEval: {empty:,}.")
    if 0 < (textless := sum(result.present is None for result in results)) < len(results):
        remarks.append(
            f"Documents without text, which the present and absent scores leave out: {textless:,}."
        )
    if results and (length := fmean(result.all.predicted for result in results)) > _LONG_LIST:
        remarks.append(
            f"F1@M, the semantic scores and diversity cover whole lists, of {length:.0f} phrases on average. "
            "Papers cut a ranker's lists short, as --top 10 does on the command line."
        )
    return remarks


def _without_repeats(gold: Gold, stemmed: bool, language: str) -> Gold:
    """Each form stays with the first item that has it, so that no prediction hits twice."""
    owners: dict[str, int] = {}
    items = (
        tuple(form for form, stem in zip(item, stems, strict=True) if owners.setdefault(stem, index) == index)
        for index, (item, stems) in enumerate(
            zip(gold, gallina.stem_gold(gold, stemmed, language), strict=True)
        )
    )
    return tuple(filter(None, items))


def _outcome(ranking: list[str], gold: list[tuple[str, ...]]) -> Outcome:
    """Unlike Gallina's, it reads a list to its end."""
    ranks = {stem: rank for rank, stem in enumerate(ranking, start=1)}
    found = ([ranks[form] for form in item if form in ranks] for item in gold)
    return Outcome(sorted(min(each) for each in found if each), len(ranking), len(gold))


def _duplicate_share(tokens: list[str]) -> float:
    return 1 - len(set(tokens)) / len(tokens) if tokens else 0.0
