"""Storing an export's verdicts, with the phrases, rankings and items that they imply."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from analysis.study.export.records import JudgmentRecord, UnjudgedRecord
from extractor.phrases import locate, phrase_key
from studyapp.documents.pooling import KEPT_SPANS
from studyapp.models import Addition, Document, Item, Judgment, Phrase, Ranking

Listing = JudgmentRecord | UnjudgedRecord


@dataclass
class VerdictImport:
    """Its mappings lead from the export's keys to the rows that have been stored."""

    documents: Mapping[str, UUID]
    runs: Mapping[tuple[str, str], int]  # by document and extractor
    reviews: Mapping[tuple[str, str, int], int]  # by judge, document and round
    stored: int = 0

    def store(self, rows: Sequence[JudgmentRecord]) -> None:
        """Store the rows of whole documents."""
        additions = [self._addition(row) for row in rows if row.kind == "added"]
        rows = [row for row in rows if row.kind != "added"]
        phrases, rankings = self._listed(rows)
        verdicts = list({row.judgment_id: row for row in rows}.values())
        items = [self._item(row, phrases[row.document, row.phrase_id]) for row in verdicts]
        with transaction.atomic():
            Phrase.objects.bulk_create(phrases.values())
            Ranking.objects.bulk_create(rankings)
            Item.objects.bulk_create(items)
            Judgment.objects.bulk_create(map(_judgment, verdicts, items))
            Addition.objects.bulk_create(additions)
        self.stored += len(verdicts)

    def store_unjudged(self, rows: Sequence[UnjudgedRecord]) -> None:
        """Store the rows of whole documents, so that the study can give them out if it opens again."""
        phrases, rankings = self._listed(rows)
        with transaction.atomic():
            Phrase.objects.bulk_create(phrases.values())
            Ranking.objects.bulk_create(rankings)

    def _listed(self, rows: Sequence[Listing]) -> tuple[dict[tuple[str, str], Phrase], list[Ranking]]:
        phrases = {(row.document, row.phrase_id): self._phrase(row) for row in rows}
        _find_in_texts(phrases.values())
        rankings = {
            (row.document, row.phrase_id, row.extractor): Ranking(
                run_id=self.runs[row.document, row.extractor],
                phrase=phrases[row.document, row.phrase_id],
                rank=row.rank,
                score=row.score,
            )
            for row in rows
            if row.extractor and row.rank
        }
        return phrases, list(rankings.values())

    def _phrase(self, row: Listing) -> Phrase:
        """The export's id is the key: another normaliser may have kept apart what ours would pool."""
        document = self.documents[row.document]
        return Phrase(document_id=document, key=row.phrase_id, text=row.phrase, occurrences=row.occurrences)

    def _addition(self, row: JudgmentRecord) -> Addition:
        return Addition(
            assignment_id=self.reviews[row.judge, row.document, row.round],
            text=row.phrase,
            occurrences=row.occurrences,
            ranks=row.candidate_ranks or {},
            created_at=row.judged_at or timezone.now(),
        )

    def _item(self, row: JudgmentRecord, phrase: Phrase) -> Item:
        review = self.reviews[row.judge, row.document, row.round]
        place = {"position": row.position, "kind": row.kind, "asked": row.asked or ""}
        return Item(assignment_id=review, phrase=phrase, version=1, **place)


def _judgment(row: JudgmentRecord, item: Item) -> Judgment:
    return Judgment(
        item=item,
        verdict=row.verdict,
        cause=row.cause or "",
        comment=row.comment or "",
        correction=row.correction or "",
        same_as=row.same_as or "",
        judged_at=row.judged_at or timezone.now(),
    )


def _find_in_texts(phrases: Iterable[Phrase]) -> None:
    """So that the dashboards can show them in their sentences."""
    by_document = defaultdict(list)
    for phrase in phrases:
        by_document[phrase.document_id].append(phrase)
    for document in Document.objects.filter(pk__in=by_document).exclude(blocks=[], title="").iterator(5):
        found = locate(document.text, [phrase.text for phrase in by_document[document.pk]], document.language)
        for phrase in by_document[document.pk]:
            spans = found.get(phrase_key(phrase.text, document.language), [])
            phrase.spans = [list(span) for span in spans[:KEPT_SPANS]]
