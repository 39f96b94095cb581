"""How a job moves between queued, running, ready and failed. Every move is one conditional UPDATE."""

import uuid
from collections.abc import Collection
from datetime import UTC, datetime, timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.db.models import Count, Expression, F, Max, Min, Q, QuerySet
from django.db.models.functions import Now

from studyapp.models.jobs import Job

MAX_ATTEMPTS = 3
QUICK, LONG = "quick", "long"

_GAVE_UP = (
    f"This was tried {MAX_ATTEMPTS} times and did not finish, through a fault on the server. "
    "Try again, and tell the study's admin if it keeps failing."
)
_RELEASED = {"lease": None, "lease_expires_at": None, "progress": ""}
_NEVER = datetime.min.replace(tzinfo=UTC)


def job_models(lane: str | None = None) -> list[type[Job]]:
    models = [model for model in apps.get_models() if issubclass(model, Job) and not model._meta.proxy]
    return [model for model in models if lane in (None, lane_of(model))]


def lane_of(job: Job | type[Job]) -> str:
    return LONG if job.long_running else QUICK


def rows(model: type[Job]) -> QuerySet[Job]:
    return model._base_manager.order_by()


def enqueue(job: Job | type[Job]) -> None:
    """Send a task for a saved, queued job, once the current transaction commits."""
    from studyapp.jobs.tasks import TASK_OF  # huey loads the drivers of all its queues

    transaction.on_commit(TASK_OF[lane_of(job)])


def retry_all(jobs: QuerySet) -> int:
    """Queue these jobs afresh, and count them. An attempt that is under way loses its lease."""
    fresh = {"error": "", "error_code": "", "attempts": 0, "queued_at": Now(), "finished_at": None}
    if count := jobs.update(status=Job.Status.QUEUED, **fresh, **_RELEASED):
        enqueue(jobs.model)
    return count


def retry(job: Job, **condition: object) -> bool:
    """Queue one job afresh, if its row meets the condition."""
    if not retry_all(rows(type(job)).filter(pk=job.pk, **condition)):
        return False
    job.refresh_from_db(fields=["status", "error", "error_code", "attempts", *_RELEASED])
    return True


def any_waiting(lane: str) -> bool:
    return any(rows(model).filter(status=Job.Status.QUEUED).exists() for model in job_models(lane))


def claim_next(lane: str | None, skip_owners: Collection[int] = ()) -> Job | None:
    """Claim the job whose turn it is, or return None when none is waiting."""
    while turns := [turn for model in job_models(lane) for turn in _turns(model, skip_owners)]:
        *_, waiting = min(turns, key=lambda turn: turn[0])
        if job := claim_oldest(waiting):
            return job
    return None


def claim_oldest(jobs: QuerySet) -> Job | None:
    """None if none of these is queued, or another worker came first."""
    waiting, lease = jobs.filter(status=Job.Status.QUEUED), uuid.uuid4()
    oldest = waiting.order_by("queued_at").values_list("pk", flat=True).first()
    waiting.filter(pk=oldest).update(
        status=Job.Status.RUNNING,
        lease=lease,
        lease_expires_at=_lease_end(waiting.model),
        attempts=F("attempts") + 1,
        started_at=Now(),
    )
    return rows(waiting.model).filter(pk=oldest, lease=lease).first()


def _turns(model: type[Job], skip_owners: Collection[int]) -> list[tuple[Any, QuerySet[Job]]]:
    """Return each owner's waiting jobs with a sort key: least busy first, then longest unserved."""
    waiting = rows(model).filter(status=Job.Status.QUEUED)
    since = dict(waiting.exclude(owner__in=skip_owners).values_list("owner").annotate(Min("queued_at")))
    if not since:
        return []
    running = Count("pk", filter=Q(status=Job.Status.RUNNING))
    theirs = rows(model).filter(Q(owner__in=since) | Q(owner=None) if None in since else Q(owner__in=since))
    history = theirs.values_list("owner").annotate(busy=running, last=Max("started_at"))
    served = {owner: (busy, last or _NEVER) for owner, busy, last in history}
    return [((*served.get(owner, (0, _NEVER)), since[owner]), waiting.filter(owner=owner)) for owner in since]


def _lease_end(model: type[Job]) -> Expression:
    """Use the database's clock, on which all machines agree. Long jobs have more to lose, and more time."""
    leases = 4 if model.long_running and not model.resumes else 1
    return Now() + timedelta(seconds=settings.LEASE_SECONDS * leases)


def held(job: Job) -> QuerySet[Job]:
    """Select the job's row, as long as the claim that returned `job` still stands."""
    return rows(type(job)).filter(pk=job.pk, status=Job.Status.RUNNING, lease=job.lease)


def renew(job: Job) -> bool:
    return bool(held(job).update(lease_expires_at=_lease_end(type(job))))


def succeed(job: Job) -> None:
    # The status is not tested, since the task may have saved the row as ready.
    mine = rows(type(job)).filter(pk=job.pk, lease=job.lease)
    mine.update(status=Job.Status.READY, error="", error_code="", finished_at=Now(), **_RELEASED)


def fail(claims: QuerySet[Job], code: str, message: str) -> None:
    claims.update(
        status=Job.Status.FAILED, error=message, error_code=code[:40], finished_at=Now(), **_RELEASED
    )


def stop(jobs: QuerySet) -> int:
    """End those that are pending where they are, and count them. An attempt under way loses its lease."""
    return jobs.filter(status__in=Job.PENDING).update(status=Job.Status.READY, finished_at=Now(), **_RELEASED)


def give_back(claims: QuerySet[Job]) -> None:
    """End attempts that broke off: the job waits again, unless it has had its last."""
    fail(claims.filter(attempts__gte=MAX_ATTEMPTS), "interrupted", _GAVE_UP)
    claims.filter(attempts__lt=MAX_ATTEMPTS).update(status=Job.Status.QUEUED, **_RELEASED)


def hand_over(job: Job) -> None:
    """Leave a job to another worker; an orderly stop does not count as an attempt."""
    held(job).update(status=Job.Status.QUEUED, attempts=F("attempts") - 1, **_RELEASED)


def sweep() -> None:
    """Take back the jobs of workers that have died."""
    for model in job_models():
        running = rows(model).filter(status=Job.Status.RUNNING)
        abandoned = running.filter(Q(lease_expires_at__lt=Now()) | Q(lease_expires_at=None))
        if abandoned.exists():
            # A vanished worker's lock outlasts its lease. Waiting for it would stop this worker's heartbeat.
            with transaction.atomic():
                free = list(abandoned.select_for_update(skip_locked=True).values_list("pk", flat=True))
                give_back(abandoned.filter(pk__in=free))
