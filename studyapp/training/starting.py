"""Starting a training, and what it would have to learn from."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count

from extractor.languages import ENGLISH
from studyapp.core import audit, locks, stale
from studyapp.core.refusals import Refused
from studyapp.jobs.states import enqueue
from studyapp.models import Assignment, Document, Origin, Study
from studyapp.training.models import Training


@transaction.atomic
def start_training(study: Study, admin: User, seen: stale.Seen = None) -> Training:
    locks.lock_study(study)
    if not has_english(study):
        raise Refused("jury learns from English only, and this study has no documents in English.")
    if study.trainings.filter(status__in=Training.PENDING).exists():
        raise Refused("A training of this study is under way. Wait for it to end.")
    stale.require_fresh(seen, study.trainings.count(), "A model has been trained since that page was opened.")
    training = Training.objects.create(study=study, owner=admin)
    enqueue(training)
    audit.record(admin, "training started", study)
    return training


def has_english(study: Study) -> bool:
    """A study may have documents in a language that it no longer takes."""
    ready = Document.objects.filter(study=study, status=Document.Status.READY)
    return ENGLISH in study.languages or ready.filter(language=ENGLISH).exists()


def material(study: Study) -> dict[str, int]:
    """Counts of the submitted reviews to learn from, and of those `withheld` by judges or `not_english`."""
    every = Assignment.objects.filter(
        judge__study=study, judge__excluded_at=None, submitted_at__isnull=False
    ).exclude(document__origin=Origin.PRACTICE)
    submitted = every.filter(document__language=ENGLISH)
    allowed = submitted.filter(judge__allows_training=True).aggregate(
        reviews=Count("pk"), documents=Count("document", distinct=True), judges=Count("judge", distinct=True)
    )
    english = submitted.count()
    return allowed | {"withheld": english - allowed["reviews"], "not_english": every.count() - english}
