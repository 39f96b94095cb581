"""One document's predictions against its gold, under Gallina's protocol and Schutz's."""

from typing import NamedTuple

from analysis.benchmark import gallina, schutz
from analysis.benchmark.datasets import Gold, Record
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.presence import StemmedText
from analysis.benchmark.schutz import MatchKind
from analysis.benchmark.survey import Size
from extractor.languages import ENGLISH

COMMON_DEPTH = 10  # the phrases that two models are compared on


class DocumentResult(NamedTuple):
    id: str
    words: int | None
    size: Size
    predicted: int
    whole: Outcome
    present: Outcome | None  # None if the document has no such gold, or no text
    absent: Outcome | None
    by_kind: dict[str, Outcome]
    matches: list[tuple[int, MatchKind]]  # Schutz's, with their ranks
    top: list[str]  # stemmed


def partial_matches(
    phrases: list[str], gold: Gold, stemmed: bool, language: str = ENGLISH
) -> list[schutz.Match]:
    """Schutz compares unstemmed phrases; against gold that comes only as stems, they have to be stemmed."""
    if stemmed:
        phrases, gold = gallina.stem_all(phrases, language), gallina.stem_gold(gold, True, language)
    return schutz.match(phrases, gold, language)


class DocumentScorer:
    """One document's gold, prepared once for all systems."""

    def __init__(self, record: Record, kind: str) -> None:
        self.record, self.kind = record, kind
        self.gold = {
            name: gallina.stem_gold(gold, record.stemmed, record.rules)
            for name, gold in record.gold.items()
            if gold
        }
        self.words = record.stated_words if record.text is None else record.document.words
        self.text = None if record.text is None else StemmedText(record)
        self.absent = self.text.absent(record.gold[kind], record.stemmed) if self.text else []

    def result(self, phrases: list[str]) -> DocumentResult:
        record = self.record
        stems = gallina.stem_all(phrases[: gallina.DEPTH], record.rules)
        by_kind = {name: gallina.outcome(stems, gold) for name, gold in self.gold.items()}
        present, absent = self._parts(phrases, stems)
        matches = partial_matches(phrases, record.gold[self.kind], record.stemmed, record.rules)
        return DocumentResult(
            id=record.id,
            words=self.words,
            size=Size(self.text.tokens if self.text else None, len(self.gold[self.kind]), len(self.absent)),
            predicted=len(phrases),
            whole=by_kind[self.kind],
            present=present,
            absent=absent,
            by_kind=by_kind,
            matches=[(rank, match.kind) for rank, match in enumerate(matches, 1) if match.item is not None],
            top=stems[:COMMON_DEPTH],
        )

    def _parts(self, phrases: list[str], stems: list[str]) -> tuple[Outcome | None, Outcome | None]:
        """Present predictions against present gold, and absent against absent, as Meng et al. (2017) do."""
        if self.text is None:
            return None, None
        gold = self.gold[self.kind]
        # A prediction that matches a gold item goes with that item, in whichever variant it occurs.
        side = {form: index not in self.absent for index, item in enumerate(gold) for form in item}
        occurs = [
            side.get(stem, self.text.holds(phrase)) for phrase, stem in zip(phrases, stems, strict=False)
        ]

        def part(is_present: bool) -> Outcome | None:
            items = tuple(item for index, item in enumerate(gold) if (index not in self.absent) == is_present)
            ranking = [stem for stem, held in zip(stems, occurs, strict=True) if held == is_present]
            return gallina.outcome(ranking, items) if items else None

        return part(True), part(False)
