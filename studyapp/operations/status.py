"""What operators watch: the queues, failed jobs and the workers' heartbeats."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Count, Min, Q, QuerySet
from django.db.models.functions import Now

from studyapp.core.models import Heartbeat
from studyapp.jobs.states import job_models, rows
from studyapp.models.jobs import Job

FAILURES_SHOWN = 50


@dataclass(frozen=True)
class Queue:
    name: str
    queued: int
    running: int
    failed: int
    waiting_since: datetime | None


@dataclass(frozen=True)
class Failure:
    model: str
    kind: str
    job: Job


def queues() -> list[Queue]:
    states = (Job.Status.QUEUED, Job.Status.RUNNING, Job.Status.FAILED)
    figures = {state.value: Count("pk", filter=Q(status=state)) for state in states}
    oldest = Min("queued_at", filter=Q(status=Job.Status.QUEUED))
    return [
        Queue(
            str(model._meta.verbose_name_plural),
            **rows(model).filter(status__in=states).aggregate(**figures, waiting_since=oldest),
        )
        for model in job_models()
    ]


def latest_failures() -> list[Failure]:
    failures = []
    for model in job_models():
        failed = rows(model).filter(status=Job.Status.FAILED).only("error", "finished_at", "queued_at")
        kind = (model._meta.label_lower, str(model._meta.verbose_name))
        failures += [Failure(*kind, job) for job in failed.order_by("-finished_at")[:FAILURES_SHOWN]]
    failures.sort(key=lambda failure: failure.job.finished_at or failure.job.queued_at, reverse=True)
    return failures[:FAILURES_SHOWN]


def workers() -> QuerySet[Heartbeat]:
    """Each has `alive`: whether it was heard from within one lease."""
    recent = Q(seen_at__gte=Now() - timedelta(seconds=settings.LEASE_SECONDS))
    return Heartbeat.objects.annotate(alive=recent).order_by("-seen_at")
