"""Which shared document a judge gets next.

A review *holds a place* on its document while its judge is not excluded and it is submitted or was touched
lately. Places are always derived, so giving a document to someone else deletes nothing: a judge who comes
back late finishes their review, and the document then has one judge more than it needs.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from studyapp.core import locks
from studyapp.models import Assignment, Document, Origin, Participant, Study
from studyapp.reviews.lists import draw_up_list
from studyapp.studies.membership import require_taking_part


@transaction.atomic
def next_review(judge: Participant) -> Assignment | None:
    """The shared document that the judge has in hand, or else a new one with the fewest judges so far."""
    locks.lock_judge(judge)
    require_taking_part(judge)
    if in_hand := shared_reviews(judge).filter(submitted_at=None).first():
        return in_hand
    if not may_take_another(judge):
        return None
    document_id = wanting(judge).filter(status=Document.Status.READY).values_list("pk", flat=True).first()
    if document_id is None:
        return None
    assignment = Assignment.objects.create(judge=judge, document_id=document_id)
    draw_up_list(assignment)
    return assignment


def shared_reviews(judge: Participant) -> QuerySet[Assignment]:
    """Those whose document failed after a change of extractors are not in anyone's way."""
    reviews = judge.assignments.filter(document__origin=Origin.SHARED)
    return reviews.exclude(document__status=Document.Status.FAILED).order_by("created_at")


def may_take_another(judge: Participant) -> bool:
    limit = judge.study.documents_per_judge
    return judge.excluded_at is None and (limit is None or shared_reviews(judge).count() < limit)


def wanting(judge: Participant) -> QuerySet[Document]:
    """The shared documents, ready or on their way, that need a judge and are new to this one.

    The neediest come first. Ids are random, so ties do not follow the order of a dataset.
    """
    study = judge.study
    documents = study.documents.filter(origin=Origin.SHARED).exclude(status=Document.Status.FAILED)
    documents = documents.exclude(status=Document.Status.READY, title="", blocks=[])  # imported without text
    unseen = documents.exclude(pk__in=judge.assignments.values("document"))
    counted = unseen.annotate(places=_count(places_held(study)))
    return counted.filter(places__lt=study.judges_per_document).order_by("places", "pk")


def places_held(study: Study) -> QuerySet[Assignment]:
    lately = timezone.now() - timedelta(hours=study.reassign_after_hours)
    alive = Q(submitted_at__isnull=False) | Q(last_active_at__gte=lately)
    return Assignment.objects.filter(alive, judge__study=study, judge__excluded_at=None)


def _count(reviews: QuerySet[Assignment]) -> Coalesce:
    """A subquery, since SQLite would group a join by the documents' whole texts."""
    own = reviews.filter(document=OuterRef("pk")).values("document")
    return Coalesce(Subquery(own.annotate(count=Count("pk")).values("count")), 0)
