"""An export as a new, closed study."""

import hashlib
import uuid
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.db import IntegrityError
from django.db.models import Model, QuerySet
from django.utils import timezone
from more_itertools import chunked

from analysis.study.export import records
from analysis.study.export.frames import study_data
from analysis.study.export.reading import BadExport, ExportFile
from analysis.study.names import name_hash
from analysis.study.protocol import ExtractorEntry
from extractor import registry
from extractor.protocol import Progress
from studyapp.core import audit, postgresql
from studyapp.core.sqlite import in_turns
from studyapp.lifecycle.drafts import as_draft, free_slug, require_free
from studyapp.lifecycle.first_start import MAIN_STUDY
from studyapp.lifecycle.model_judges.rows import store_model_verdicts
from studyapp.lifecycle.pilot_rows import pilot_reviews
from studyapp.lifecycle.verdict_import import VerdictImport
from studyapp.models import (
    Assignment,
    Document,
    ExtractorConfig,
    ListRating,
    Participant,
    PilotReview,
    Run,
    Source,
    Study,
    Terms,
)
from studyapp.results.public_protocol import SETTINGS
from studyapp.reviews import digests

_ROWS_A_TRANSACTION = 2_000
_Row = TypeVar("_Row", records.JudgmentRecord, records.UnjudgedRecord)


def import_study(path: Path, slug: str | None, progress: Progress, admin: User | None = None) -> Study:
    """Check the whole file, then store it. Without `slug` it keeps its name, numbered if that is taken."""
    if slug:
        require_free(slug)
    export = ExportFile(path)
    progress("Checking the export")
    study_data(export)
    settings = export.protocol.model_dump(include=set(SETTINGS))
    study = Study(**settings | {"slug": slug or export.protocol.slug}, is_open=False)
    with as_draft(study, str if slug else _free_slug):
        study.save()
        try:
            _fill(study, export, progress)
        except IntegrityError:
            raise BadExport(path, "its rows contradict each other") from None
    audit.record(admin, "study imported", study)
    return study


def _fill(study: Study, export: ExportFile, progress: Progress) -> None:
    protocol = export.protocol
    Terms.objects.bulk_create(Terms(study=study, **terms.model_dump()) for terms in protocol.terms)
    configs = {
        entry.name: ExtractorConfig.objects.create(study=study, spec=_spec(entry), **entry.model_dump()).pk
        for entry in protocol.extractors
    }
    judges = _store(
        Participant, ((row.judge, _judge(study, row, export)) for row in export.records(records.JudgeRecord))
    )
    rows = export.records(records.DocumentRecord)
    documents = _store(Document, ((row.document, _document(study, row, judges)) for row in rows), batch=20)
    runs = _store(Run, (_run(row, documents, configs) for row in export.records(records.RunRecord)))
    reviews = _store(
        Assignment, (_review(row, judges, documents) for row in export.records(records.ReviewRecord))
    )
    _store(ListRating, (_rating(row, reviews, runs) for row in export.records(records.RatingRecord)))
    verdicts = VerdictImport(documents, runs, reviews)
    judgments = (row for row in export.records(records.JudgmentRecord) if row.kind != "pilot")
    for number, batch in enumerate(in_turns(_by_documents(judgments)), 1):
        verdicts.store(batch)
        if number % 25 == 0:
            progress(f"Stored {verdicts.stored:,} verdicts")
    for unjudged in in_turns(_by_documents(export.records(records.UnjudgedRecord))):
        if any((row.document, row.extractor) not in runs for row in unjudged):
            raise BadExport(export.path, "unjudged.jsonl names a list that runs.jsonl lacks")
        verdicts.store_unjudged(unjudged)
    store_model_verdicts(study, export, documents)
    if protocol.pilots:
        _store_pilots(study, export, judges, documents)
    postgresql.refresh_statistics()
    digests.refresh(list(reviews.values()))


def _store_pilots(
    study: Study, export: ExportFile, judges: dict[str, int], documents: dict[str, uuid.UUID]
) -> None:
    def renamed(row: records.JudgmentRecord | records.PilotReviewRecord) -> dict[str, Any]:
        return row.model_dump() | {"document": str(documents.get(row.document, row.document))}

    pilots = {
        pilot.number: study.pilots.create(**pilot.model_dump(exclude={"verdicts"})).pk
        for pilot in export.protocol.pilots
    }
    reviews = list(map(renamed, export.records(records.PilotReviewRecord)))
    if any(row["pilot"] not in pilots or row["judge"] not in judges for row in reviews):
        raise BadExport(export.path, "pilot_reviews.jsonl names an unknown pilot or judge")
    judgments = (renamed(row) for row in export.records(records.JudgmentRecord) if row.kind == "pilot")
    _store(PilotReview, enumerate(pilot_reviews(reviews, judgments, pilots, judges)), batch=50)


def _free_slug(wish: str) -> str:
    if wish == MAIN_STUDY:
        _unused_starter().delete()
    return free_slug(wish)


def _unused_starter() -> QuerySet[Study]:
    """The empty `main` of an installation that nobody has signed in to, which may give up its name."""
    if User.objects.filter(last_login__isnull=False).exists():
        return Study.objects.none()
    return Study.objects.filter(slug=MAIN_STUDY, participants=None, documents=None, invitations=None)


def _store(model: Any, keyed: Iterable[tuple[Any, Model]], batch: int = 500) -> dict[Any, Any]:
    """Save the rows, and return the new primary key for each key that the export used."""
    keys: dict[Any, Any] = {}
    for pairs in in_turns(chunked(keyed, batch)):
        model.objects.bulk_create([row for _, row in pairs])
        keys |= {key: row.pk for key, row in pairs}
    return keys


def _by_documents(rows: Iterable[_Row]) -> Iterator[list[_Row]]:
    """Batches that do not part a document's rows, if these stand together."""
    batch: list[_Row] = []
    for _, of_document in groupby(rows, key=lambda row: row.document):
        batch += of_document
        if len(batch) >= _ROWS_A_TRANSACTION:
            yield batch
            batch = []
    yield batch


def _spec(entry: ExtractorEntry) -> str:
    """A built-in model runs again if the study is reopened. A file cannot set up a service or a folder."""
    name = str(entry.description.get("name"))
    built_in = any(model.ready and model.name == name for model in registry.available())
    return name if built_in and entry.source == Source.MODEL else ""


def _judge(study: Study, row: records.JudgeRecord, export: ExportFile) -> Participant:
    """Imported judges have no account, even if the export names them."""
    kept = {"recruitment", "joined_at", "consent_version", "consented_at", "allows_training", "background"}
    # Without texts, an export holds only answers that were chosen from a list.
    chosen = {} if export.manifest.with_text else row.background or {}
    return Participant(
        study=study,
        pseudonym=row.judge,
        crowd_id=row.crowd_id or "",
        submission_id=row.submission_id or "",
        platform_study_id=row.platform_study_id or "",
        completed_at=row.completed_at,
        unblinded=row.unblinded,
        asked={question: [answer] for question, answer in chosen.items()},
        excluded_at=timezone.now() if row.excluded else None,
        exclusion_reason=row.exclusion_reason or ("The reason is not in the export." if row.excluded else ""),
        withdrawn_at=timezone.now() if row.withdrawn else None,
        **row.model_dump(include=kept),
    )


def _document(study: Study, row: records.DocumentRecord, judges: dict[str, int]) -> Document:
    document = Document(
        study=study,
        status=Document.Status.READY,
        uploader_id=judges.get(row.uploader or ""),
        filename=row.filename or "",
        external_id=row.external_id or "",
        sha256=hashlib.sha256(row.document.encode()).hexdigest(),  # the file's own is not exported
        created_at=row.added_at,
        **row.model_dump(include={"origin", "format", "keywords", "gold", "gold_stemmed", "language"}),
        name_hashes=list(dict.fromkeys([*row.name_hashes, name_hash(row.document)])),
    )
    if content := row.as_read:
        document.set_content(content)
    document.words = row.words
    return document


def _run(row: records.RunRecord, documents: dict[str, uuid.UUID], configs: dict[str, int]) -> tuple[Any, Run]:
    values = row.model_dump(include={"candidates", "list_size", "description", "round"})
    run = Run(document_id=documents[row.document], config_id=configs[row.extractor], **values)
    return (row.document, row.extractor), run


def _review(
    row: records.ReviewRecord, judges: dict[str, int], documents: dict[str, uuid.UUID]
) -> tuple[Any, Assignment]:
    return (row.judge, row.document, row.round), Assignment(
        judge_id=judges[row.judge],
        document_id=documents[row.document],
        active_ms=round(row.active_seconds * 1000),
        created_at=row.started_at,
        **row.model_dump(include={"authored", "last_active_at", "submitted_at", "round", "pool_round"}),
    )


def _rating(
    row: records.RatingRecord, reviews: dict[Any, int], runs: dict[Any, int]
) -> tuple[Any, ListRating]:
    review, run = reviews[row.judge, row.document, 1], runs[row.document, row.extractor]
    return None, ListRating(assignment_id=review, run_id=run, rating=row.rating)
