"""Which reviews a document has, as far as giving it to judges goes.

A review *holds a place* on its document while its judge is not excluded and it is submitted or was touched
lately. Places are always derived, so giving a document to someone else deletes nothing: a judge who comes
back late finishes their review, and the document then has one judge more than it needs.
"""

from datetime import datetime, timedelta

from django.db.models import Count, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from studyapp.models import Assignment, Document, Origin, Participant, Study


def places_held(study: Study) -> QuerySet[Assignment]:
    """In all rounds."""
    alive = Q(submitted_at__isnull=False) | Q(last_active_at__gte=lately(study))
    return Assignment.objects.filter(alive, judge__study=study, judge__excluded_at=None)


def lately(study: Study) -> datetime:
    """Work that has waited for its judge since before this goes to another."""
    return timezone.now() - timedelta(hours=study.reassign_after_hours)


def count_of(reviews: QuerySet[Assignment]) -> Coalesce:
    """Of one document's reviews. A subquery, since SQLite would group a join by whole texts."""
    return Coalesce(Subquery(reviews.values("document").annotate(count=Count("pk")).values("count")), 0)


def unseen_by(judge: Participant) -> QuerySet[Document]:
    """The shared documents, ready or on their way, that are new to this judge."""
    documents = judge.study.documents.filter(origin=Origin.SHARED).exclude(status=Document.Status.FAILED)
    documents = documents.exclude(status=Document.Status.READY, title="", blocks=[])  # imported without text
    return documents.exclude(pk__in=judge.assignments.values("document"))
