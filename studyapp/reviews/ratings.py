"""A blind rating of each extractor's whole list, once the review's verdicts are final."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet

from studyapp.core import locks
from studyapp.core.refusals import Stale
from studyapp.models import Assignment, ListRating, Participant, Ranking, Run, Source
from studyapp.studies.membership import require_taking_part

SCALE = {1: "Poor", 2: "Weak", 3: "Fair", 4: "Good", 5: "Excellent"}

# The authors' keywords are left out: the length of their list would tell whose it is.
_RATED_RUNS = Run.objects.filter(list_size__gt=0).exclude(config__source=Source.AUTHORS)


@dataclass(frozen=True)
class BlindList:
    id: UUID
    label: str
    phrases: list[str]  # as they were judged, in alphabetical order: a ranking has a style too
    rating: int | None


def reviews_to_rate(judge: Participant) -> QuerySet[Assignment]:
    if not judge.study.rate_lists or not judge.study.is_open:
        return Assignment.objects.none()
    has_lists = Exists(_RATED_RUNS.filter(document=OuterRef("document"), round__lte=OuterRef("pool_round")))
    # In a later round, the one list that is left to rate would be the newcomer's.
    first_round_only = judge.assignments.exclude(
        document__in=judge.assignments.filter(round__gt=1).values("document")
    )
    rated = Exists(ListRating.objects.filter(assignment=OuterRef("pk"), rating__isnull=False))
    return first_round_only.filter(has_lists, ~rated, submitted_at__isnull=False).order_by("submitted_at")


def is_to_rate(review: Assignment) -> bool:
    return reviews_to_rate(review.judge).filter(pk=review.pk).exists()


@transaction.atomic
def lists_to_rate(review: Assignment) -> list[BlindList]:
    """Those that the judge has been shown, once there is nothing more to rate."""
    locks.lock_review(review)
    runs = (
        _RATED_RUNS.filter(document=review.document_id, round__lte=review.pool_round)
        if is_to_rate(review)
        else []
    )
    ListRating.objects.bulk_create(
        [ListRating(assignment=review, run=run) for run in runs], ignore_conflicts=True
    )
    return lists_of(review)


def lists_of(review: Assignment) -> list[BlindList]:
    """In the order of their random ids, which are drawn anew for each judge and document."""
    ratings = list(review.ratings.order_by("public_id"))
    core = Ranking.objects.filter(
        run__in=[rating.run_id for rating in ratings], rank__lte=F("run__list_size")
    )
    phrases = defaultdict(list)
    for run_id, text in core.values_list("run", "phrase__text"):
        phrases[run_id].append(text)
    return [
        BlindList(
            rating.public_id,
            f"List {number}",
            sorted(phrases[rating.run_id], key=str.casefold),
            rating.rating,
        )
        for number, rating in enumerate(ratings, 1)
    ]


@transaction.atomic
def rate(review: Assignment, ratings: Mapping[UUID, int]) -> None:
    """Store a rating for every list of the review. Sending the same again changes nothing."""
    locks.lock_review(review)
    if ratings and ratings == {blind.id: blind.rating for blind in lists_of(review)}:
        return
    require_taking_part(review.judge)
    if not is_to_rate(review):
        raise Stale("These ratings are not saved: lists are rated once, after the review is submitted.")
    for list_id, rating in ratings.items():
        review.ratings.filter(public_id=list_id).update(rating=rating)
