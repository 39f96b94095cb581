"""huey's tasks: each takes turns at its lane's jobs until none is waiting."""

import contextlib
import logging
import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import psutil
from django.conf import settings
from django.db import connection

from extractor.errors import KeyjuryError, UnreadableDocument
from extractor.isolation import Sandbox
from studyapp.core.logs import summary
from studyapp.jobs import lanes, sandboxed, states
from studyapp.jobs.attempt import document_sandbox, perform
from studyapp.models import Job

logger = logging.getLogger(__name__)

# A slot is a thread of a consumer.
running: dict[int, Job] = {}  # by slot
_sandboxes: dict[int, Sandbox] = {}
_claiming = threading.Lock()
stopping = threading.Event()


@lanes.quick.task()
def take_documents() -> None:
    while _take_turn(states.QUICK, partial(perform, sandbox=_sandboxes[threading.get_ident()])):
        warm_sandbox()


@lanes.long.task()
def take_long_jobs() -> None:
    while _take_turn(states.LONG, _perform_apart):
        pass


TASK_OF = {states.QUICK: take_documents, states.LONG: take_long_jobs}


@lanes.quick.on_startup()
def warm_sandbox() -> None:
    """Return at once, unless this slot's sandbox is new or had to be stopped."""
    if stopping.is_set():
        return
    sandbox = _sandboxes.setdefault(threading.get_ident(), document_sandbox())
    limit, sandbox.seconds = sandbox.seconds, 600  # the limit is on documents, not on fetching the tagger
    try:
        sandbox.call(sandboxed.warm_up, settings.WORKER_SLOTS)
    except Exception as error:
        if not stopping.is_set():
            logger.warning(
                "Could not warm up: %s", error if isinstance(error, KeyjuryError) else summary(error)
            )
    finally:
        sandbox.seconds = limit


@lanes.quick.on_shutdown()
@lanes.long.on_shutdown()
def close_connection() -> None:
    connection.close()


def hand_over_all() -> None:
    """Take no more jobs, and leave the unfinished ones to other workers."""
    stopping.set()
    with _claiming, surviving_faults():
        for job in list(running.values()):
            states.hand_over(job)
    while _sandboxes:
        _sandboxes.popitem()[1].close()


def _take_turn(lane: str, work: Callable[[Job], None]) -> bool:
    """Claim and perform one job. If its end cannot be recorded, its lease runs out."""
    with surviving_faults():
        with _claiming:
            job = None if stopping.is_set() else states.claim_next(lane, _sated_owners(lane))
            if job is None:
                return False
            running[threading.get_ident()] = job
        try:
            work(job)
        finally:
            del running[threading.get_ident()]
        return not stopping.is_set()
    return False


def _sated_owners(lane: str) -> list[int]:
    """Keep a slot from any one owner, so that documents that hang never hold up another judge."""
    owners = Counter(job.owner_id for job in list(running.values()) if states.lane_of(job) == lane)
    return [
        owner for owner, jobs in owners.items() if owner is not None and jobs >= settings.WORKER_SLOTS - 1
    ]


def _perform_apart(job: Job) -> None:
    """Run a long job in a process of its own, which returns its memory and cannot stall the heartbeat."""
    with Sandbox(seconds=math.inf, megabytes=psutil.virtual_memory().total // 2**20) as process:
        try:
            process.call(sandboxed.perform_long_job, job._meta.label, job.pk, job.lease)
        except UnreadableDocument as error:
            logger.error("The process of %s %s ended early: %s", job._meta.model_name, job.pk, error.code)
            states.give_back(states.held(job))


@contextlib.contextmanager
def surviving_faults() -> Iterator[None]:
    """Outlive a database that is away or full. A sound connection stays: on a full disk SQLite opens none."""
    try:
        yield
    except Exception:
        logger.exception("The worker met a fault and carries on")
        with contextlib.suppress(Exception):
            connection.close_if_unusable_or_obsolete()
