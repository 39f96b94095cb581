"""Starting a training, and what it would have to learn from."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count

from studyapp.core import audit, locks, stale
from studyapp.core.refusals import Refused
from studyapp.jobs.states import enqueue
from studyapp.models import Assignment, Origin, Study
from studyapp.training.models import Training


@transaction.atomic
def start_training(study: Study, admin: User, seen: stale.Seen = None) -> Training:
    locks.lock_study(study)
    if study.trainings.filter(status__in=Training.PENDING).exists():
        raise Refused("A training of this study is under way. Wait for it to end.")
    stale.require_fresh(seen, study.trainings.count(), "A model has been trained since that page was opened.")
    training = Training.objects.create(study=study, owner=admin)
    enqueue(training)
    audit.record(admin, "training started", study)
    return training


def material(study: Study) -> dict[str, int]:
    """Counts of the submitted reviews that may be learned from, and of those `withheld` by their judges."""
    submitted = Assignment.objects.filter(
        judge__study=study, judge__excluded_at=None, submitted_at__isnull=False
    ).exclude(document__origin=Origin.PRACTICE)
    allowed = submitted.filter(judge__allows_training=True).aggregate(
        reviews=Count("pk"), documents=Count("document", distinct=True), judges=Count("judge", distinct=True)
    )
    return allowed | {"withheld": submitted.count() - allowed["reviews"]}
