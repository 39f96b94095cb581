"""The worker: a few slots for documents, one for long jobs, and a heartbeat that keeps their leases."""

import contextlib
import logging
import math
import os
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

import psutil
from django.conf import settings
from django.db import connection
from django.db.models.functions import Now
from django.utils import timezone

from extractor.errors import KeyjuryError, UnreadableDocument
from extractor.isolation import Sandbox
from studyapp.core.logs import summary
from studyapp.core.models import Heartbeat
from studyapp.jobs import children, schedule, states
from studyapp.jobs.attempt import perform
from studyapp.jobs.doorbell import Doorbell
from studyapp.models.jobs import Job

logger = logging.getLogger(__name__)

_LOOK_AGAIN_SECONDS = 2  # for jobs whose ring was lost, and jobs that the sweeper put back


def document_sandbox() -> Sandbox:
    return Sandbox(seconds=settings.JOB_SECONDS, megabytes=settings.JOB_MEGABYTES)


class Worker:
    def __init__(self, slots: int, long_jobs: bool = True) -> None:
        self.name = f"{socket.gethostname()}:{os.getpid()}"
        self.stopping = threading.Event()
        self._slots = slots
        self._long_jobs = long_jobs
        self._started_at = timezone.now()
        self._running: dict[int, Job] = {}  # by thread
        self._claiming = threading.Lock()

    def run(self) -> None:
        """Work until `stopping` is set, then leave unfinished jobs to other workers."""
        sandboxes = [document_sandbox() for _ in range(self._slots)]
        for sandbox in sandboxes:
            _start(partial(self._serve_documents, sandbox))
        if self._long_jobs:
            _start(self._serve_long_jobs)
        _start(self._do_chores)
        while not self.stopping.is_set():
            with _surviving_faults():
                self._beat()
            self.stopping.wait(settings.LEASE_SECONDS / 5)
        self._sign_off()
        for sandbox in sandboxes:
            sandbox.close()

    def _sign_off(self) -> None:
        with self._claiming, _surviving_faults():
            for job in list(self._running.values()):
                states.hand_over(job)
            Heartbeat.objects.filter(worker=self.name).delete()

    def _beat(self) -> None:
        running = list(self._running.values())
        for job in running:
            states.renew(job)
        states.sweep()
        vitals = {"started_at": self._started_at, "seen_at": Now(), "slots": self._slots + self._long_jobs}
        Heartbeat.objects.update_or_create(worker=self.name, defaults={**vitals, "busy": len(running)})

    def _serve_documents(self, sandbox: Sandbox) -> None:
        bell, worked = Doorbell(states.QUICK), True
        while not self.stopping.is_set():
            if worked:
                self._warm(sandbox)  # returns at once, unless the sandbox is new or had to be stopped
            else:
                bell.wait(_LOOK_AGAIN_SECONDS)
            worked = self._take_turn(states.QUICK, partial(perform, sandbox=sandbox))

    def _warm(self, sandbox: Sandbox) -> None:
        limit, sandbox.seconds = sandbox.seconds, 600  # the limit is on documents, not on fetching the tagger
        try:
            sandbox.call(children.warm_up, self._slots)
        except Exception as error:
            if not self.stopping.is_set():
                logger.warning(
                    "Could not warm up: %s", error if isinstance(error, KeyjuryError) else summary(error)
                )
        finally:
            sandbox.seconds = limit

    def _serve_long_jobs(self) -> None:
        bell = Doorbell(states.LONG)
        while not self.stopping.is_set():
            if not self._take_turn(states.LONG, _perform_apart):
                bell.wait(_LOOK_AGAIN_SECONDS)

    def _take_turn(self, lane: str, work: Callable[[Job], None]) -> bool:
        """Claim and perform one job. If its end cannot be recorded, its lease runs out."""
        with _surviving_faults():
            with self._claiming:
                job = None if self.stopping.is_set() else states.claim_next(lane, self._sated_owners(lane))
                if job is None:
                    return False
                self._running[threading.get_ident()] = job
            try:
                work(job)
            finally:
                del self._running[threading.get_ident()]
            return True
        return False

    def _sated_owners(self, lane: str) -> list[int]:
        """Keep a slot from any one owner, so that documents that hang never hold up another judge."""
        owners = Counter(job.owner_id for job in list(self._running.values()) if states.lane_of(job) == lane)
        return [owner for owner, jobs in owners.items() if owner is not None and jobs >= self._slots - 1]

    def _do_chores(self) -> None:
        intervals = schedule.chores()
        due = dict.fromkeys(intervals, 0.0)
        while not self.stopping.wait(1):
            for chore, seconds in intervals.items():
                if time.monotonic() >= due[chore]:
                    due[chore] = time.monotonic() + seconds
                    with _surviving_faults():
                        chore()


def _start(loop: Callable[[], None]) -> None:
    def run() -> None:
        with contextlib.closing(connection):
            loop()

    threading.Thread(target=run, daemon=True).start()


def _perform_apart(job: Job) -> None:
    """Run a long job in a process of its own, which returns its memory and cannot stall the heartbeat."""
    with Sandbox(seconds=math.inf, megabytes=psutil.virtual_memory().total // 2**20) as process:
        try:
            process.call(children.perform_long_job, job._meta.label, job.pk, job.lease)
        except UnreadableDocument as error:
            logger.error("The process of %s %s ended early: %s", job._meta.model_name, job.pk, error.code)
            states.give_back(states.held(job))


@contextlib.contextmanager
def _surviving_faults() -> Iterator[None]:
    """Outlive a database that is away or full; the next round connects afresh."""
    try:
        yield
    except Exception:
        logger.exception("The worker met a fault and carries on")
        with contextlib.suppress(Exception):
            connection.close()
