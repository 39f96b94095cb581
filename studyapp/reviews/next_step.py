"""What a judge should do next in a study that gives out work, and when they are done."""

from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import QuerySet

from studyapp.models import Assignment, Document, Origin, Participant, Recruitment
from studyapp.reviews.allocation import documents_given, given_reviews, may_take_another, wanting
from studyapp.reviews.ratings import reviews_to_rate
from studyapp.reviews.rounds import rounds_to_return_to, rounds_to_stand_in
from studyapp.studies.sample_paper import sample_digest


@dataclass(frozen=True)
class Step:
    kind: Literal["rate", "finish", "return", "take", "wait", "upload", "nothing", "done"]
    review: Assignment | None = None
    submitted: int = 0  # reviews so far
    documents: int = 0  # shared ones, towards the study's limit
    completion_code: str = ""


def next_step(judge: Participant) -> Step | None:
    """None where the judge simply brings documents for as long as they like."""
    if review := reviews_to_rate(judge).first():
        return Step("rate", review)
    step = _apart_from_later_rounds(judge)
    if not judge.study.is_open or (step and step.kind == "finish"):
        return step
    # A completion code that has been earned stays in view.
    if review := given_reviews(judge).filter(round__gt=1, submitted_at=None).first():
        return replace(step or Step("finish"), kind="finish", review=review)
    return replace(step or Step("return"), kind="return") if rounds_to_return_to(judge).exists() else step


def _apart_from_later_rounds(judge: Participant) -> Step | None:
    study, from_crowd = judge.study, judge.recruitment == Recruitment.CROWD
    if study.own_documents and not from_crowd and not study.documents.filter(origin=Origin.SHARED).exists():
        return None
    work = _work_of(judge) if from_crowd else given_reviews(judge)
    known = judge.assignments.filter(round=1).values("document")
    if review := work.filter(submitted_at=None).exclude(round__gt=1, document__in=known).first():
        return Step("finish", review) if study.is_open else None
    submitted = work.filter(submitted_at__isnull=False).count()
    if study.is_open and may_take_another(judge):
        wanted = wanting(judge)
        ready = wanted.filter(status=Document.Status.READY).exists() or rounds_to_stand_in(judge).exists()
        if ready or wanted.exists():
            return Step("take" if ready else "wait", submitted=submitted, documents=documents_given(judge))
    if submitted:
        return Step("done", submitted=submitted, completion_code=study.completion_code if from_crowd else "")
    if not study.own_documents:
        return Step("nothing")
    return Step("upload") if from_crowd and study.is_open else None


def _work_of(judge: Participant) -> QuerySet[Assignment]:
    """The reviews that earn a completion code: not the practice round, and not the sample paper."""
    reviews = judge.assignments.exclude(document__origin=Origin.PRACTICE)
    reviews = reviews.exclude(document__origin=Origin.OWN, document__sha256=sample_digest())
    return reviews.exclude(document__status=Document.Status.FAILED).order_by("created_at")
