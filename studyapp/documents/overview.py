"""How far a study's documents have come, for its admins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from studyapp.documents.proposals import line_for
from studyapp.models import Document, Judgment, Origin, Phrase, Source, Study
from studyapp.reviews.places import places_held
from studyapp.reviews.rounds import reviews_needed
from studyapp.studies.extractors import predictions_in


@dataclass(frozen=True)
class Row:
    document: Document
    submitted: int
    under_way: int
    removable: bool
    missing_from: list[str]  # the predictions files that do not name it


@dataclass(frozen=True)
class Totals:
    shared: int
    pending: int
    failed: int
    fully_judged: int
    reviews_needed: int
    later_reviews_needed: int
    missing: dict[str, int]  # for each predictions file, how many documents it does not name
    absent_phrases: int  # those whose lack of a sentence sets them apart in a blind list


def listed_documents(study: Study) -> QuerySet[Document]:
    documents = study.documents.exclude(origin=Origin.PRACTICE).select_related("uploader")
    return documents.defer("blocks", "gold", "keywords").order_by("-created_at", "pk")


def rows_of(study: Study, documents: Iterable[Document]) -> list[Row]:
    documents = list(documents)
    places = places_held(study).filter(document__in=documents, round=1)
    submitted = _by_document(places.filter(submitted_at__isnull=False))
    under_way = _by_document(places.filter(submitted_at=None))
    verdicts = Judgment.objects.filter(item__assignment__document__in=documents)
    judged = set(verdicts.values_list("item__assignment__document", flat=True).distinct())
    missing = _missing_predictions(study, documents)
    return [
        Row(
            document,
            submitted[document.pk],
            under_way[document.pk],
            removable=study.is_open and document.origin == Origin.SHARED and document.pk not in judged,
            missing_from=[name for name, lacked in missing.items() if document.pk in lacked],
        )
        for document in documents
    ]


def totals_of(study: Study) -> Totals:
    columns = ("study", "status", "origin", "external_id", "filename", "name_hashes")
    documents = list(study.documents.exclude(origin=Origin.PRACTICE).only(*columns))
    shared = [document for document in documents if document.origin == Origin.SHARED]
    submitted = _by_document(places_held(study).filter(submitted_at__isnull=False, round=1))
    needed = [
        max(study.judges_per_document - submitted[document.pk], 0)
        for document in shared
        if document.status != Document.Status.FAILED
    ]
    return Totals(
        shared=len(shared),
        pending=sum(document.is_pending for document in documents),
        failed=sum(document.status == Document.Status.FAILED for document in documents),
        fully_judged=needed.count(0),
        reviews_needed=sum(needed),
        later_reviews_needed=reviews_needed(study),
        missing={name: len(ids) for name, ids in _missing_predictions(study, documents).items() if ids},
        absent_phrases=_telling_phrases(study),
    )


def _by_document(reviews: QuerySet) -> Counter[UUID]:
    return Counter(reviews.values_list("document", flat=True))


def _missing_predictions(study: Study, documents: list[Document]) -> dict[str, set[UUID]]:
    files = study.extractors.filter(source=Source.PREDICTIONS).select_related("artifact")
    lines = {config.name: predictions_in(config.artifact) for config in files if config.artifact}
    return {name: {each.pk for each in documents if line_for(lines[name], each) is None} for name in lines}


def _telling_phrases(study: Study) -> int:
    if not study.show_context or study.extractors.count() < 2:
        return 0
    proposed = Phrase.objects.filter(document__study=study, occurrences=0, rankings__isnull=False)
    return proposed.values("pk").distinct().count()
