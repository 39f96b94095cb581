"""A rule reads its state inside the transaction that changes it.

Each function here waits for the study's other changes, holds them off until the transaction ends, and brings
its argument up to date. Only verdicts' saves and jobs go on meanwhile. Rows are locked in one order, so that
nothing deadlocks: the study, its documents, their reviews.
"""

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection
from django.db.models import Model, QuerySet

from studyapp.core.refusals import Gone
from studyapp.models import Assignment, Document, Participant, Study


def lock_study(study: Study) -> None:
    _lock(study, Study.objects.all(), "This study has been deleted.")


def lock_participant(participant: Participant) -> None:
    study = participant.study
    lock_study(study)
    _lock(participant, Participant.objects.all(), "This judge has been deleted.")
    participant.study = study


def lock_judge(judge: Participant) -> None:
    lock_participant(judge)
    if judge.withdrawn_at:
        raise Gone("You have withdrawn from this study.")


def lock_document(document: Document) -> None:
    study = document.study
    lock_study(study)
    _lock(document, Document.objects.defer("blocks"), "This document has been removed.")
    document.study = study


def lock_review(review: Assignment) -> None:
    """Its saves wait too."""
    judge, document = review.judge, review.document
    lock_judge(judge)
    _lock(document, Document.objects.defer("blocks"), "This document has been removed.")
    _lock(review, Assignment.objects.all(), "This review has been removed.")
    review.judge, review.document, document.study = judge, document, judge.study


def hold(rows: QuerySet) -> None:
    """Keep saves off these reviews, or jobs off these documents. SQLite has one writer anyway."""
    if connection.features.has_select_for_update:
        list(rows.select_for_update(of=["self"]).values_list("pk"))


def _lock(row: Model, table: QuerySet, if_missing: str) -> None:
    """Rows that merely point at this one do not have to wait."""
    try:
        row.refresh_from_db(from_queryset=table.select_for_update(no_key=True))
    except ObjectDoesNotExist:
        raise Gone(if_missing) from None
