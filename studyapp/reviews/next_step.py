"""What a judge should do next in a study that gives out work, and when they are done."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import QuerySet

from studyapp.models import Assignment, Document, Origin, Participant, Recruitment
from studyapp.reviews.allocation import may_take_another, shared_reviews, wanting
from studyapp.reviews.ratings import reviews_to_rate
from studyapp.studies.sample_paper import sample_digest


@dataclass(frozen=True)
class Step:
    kind: Literal["rate", "finish", "take", "wait", "upload", "nothing", "done"]
    review: Assignment | None = None
    submitted: int = 0  # reviews so far
    completion_code: str = ""


def next_step(judge: Participant) -> Step | None:
    """None where the judge simply brings documents for as long as they like."""
    study, from_crowd = judge.study, judge.recruitment == Recruitment.CROWD
    if review := reviews_to_rate(judge).first():
        return Step("rate", review)
    if study.own_documents and not from_crowd and not study.documents.filter(origin=Origin.SHARED).exists():
        return None
    work = _work_of(judge) if from_crowd else shared_reviews(judge)
    if review := work.filter(submitted_at=None).first():
        return Step("finish", review) if study.is_open else None
    submitted = work.count()
    if study.is_open and may_take_another(judge) and (wanted := wanting(judge)).exists():
        ready = wanted.filter(status=Document.Status.READY).exists()
        return Step("take" if ready else "wait", submitted=submitted)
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
