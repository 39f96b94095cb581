"""What each entry found and missed in one document."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from analysis.benchmark import gallina
from analysis.benchmark.evaluation import partial_matches
from studyapp.leaderboard.models import Entry, GoldDocument, Prediction


class Phrase(NamedTuple):
    rank: int
    text: str
    is_hit: bool
    partly: str  # the gold phrase that it matches under Schutz's protocol alone


@dataclass(frozen=True)
class Attempted:
    entry: Entry
    document: GoldDocument
    predictions: list[str] | None  # None if the entry has none for the document

    @property
    def f_at_10(self) -> float | None:
        document = self.document
        scores = gallina.score(self._scored, document.gold, document.stemmed, language=document.language)
        return 100 * scores.f if document.gold else None

    @cached_property
    def ranks(self) -> dict[int, int]:
        """The rank at which each gold item was found, by the item's index."""
        gold = gallina.stem_gold(self.document.gold, self.document.stemmed, self.document.language)
        return gallina.hits(gallina.stem_all(self._scored, self.document.language), gold)

    @cached_property
    def phrases(self) -> list[Phrase]:
        gold = self.document.gold
        matches = partial_matches(self._scored, gold, self.document.stemmed, self.document.language)
        return [
            Phrase(rank, text, rank in self.ranks.values(), "" if match.item is None else gold[match.item][0])
            for rank, (text, match) in enumerate(zip(self._scored, matches, strict=True), start=1)
        ]

    @property
    def _scored(self) -> list[str]:
        return (self.predictions or [])[: gallina.DEPTH]


class GoldItem(NamedTuple):
    forms: list[str]
    is_absent: bool
    ranks: list[int | None]  # one an entry


def attempts(documents: Sequence[GoldDocument], entries: Sequence[Entry]) -> list[list[Attempted]]:
    """For each document, an attempt of each entry."""
    saved = Prediction.objects.filter(entry__in=entries, position__in=[each.position for each in documents])
    phrases = {(row.entry_id, row.position): row.phrases for row in saved}
    return [
        [Attempted(entry, document, phrases.get((entry.pk, document.position))) for entry in entries]
        for document in documents
    ]


def gold_items(document: GoldDocument, attempted: Sequence[Attempted]) -> list[GoldItem]:
    return [
        GoldItem(forms, index in document.absent, [attempt.ranks.get(index) for attempt in attempted])
        for index, forms in enumerate(document.gold)
    ]
