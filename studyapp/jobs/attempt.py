"""One try at a claimed job."""

import contextlib
import copy
import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from extractor.errors import KeyjuryError
from extractor.isolation import Sandbox
from extractor.readers.cleaning import clean_text
from studyapp.core.logs import request_id
from studyapp.jobs import states
from studyapp.models.jobs import Job

logger = logging.getLogger(__name__)

Result = TypeVar("Result")


class InProcess:
    """Takes the sandbox's place where the caller needs no protection."""

    def call(self, function: Callable[..., Result], *args: Any) -> Result:
        return function(*args)


Caller = Sandbox | InProcess


def document_sandbox() -> Sandbox:
    return Sandbox(seconds=settings.JOB_SECONDS, megabytes=settings.JOB_MEGABYTES)


class LeaseLost(Exception):
    """The job was deleted or given to another worker, so this attempt may write nothing more."""


class Attempt:
    """What a task gets beside its job. A task may run twice, but only one attempt's `finish` commits."""

    def __init__(self, job: Job, sandbox: Caller) -> None:
        self._job = job
        self.sandbox = sandbox

    def progress(self, text: str) -> None:
        if not states.held(self._job).update(progress=clean_text(text)[:200]):
            raise LeaseLost

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """Open a transaction that commits only under this attempt's lease. Compute before, write inside."""
        with transaction.atomic():
            if not states.renew(self._job):  # also locks the row, so the lease cannot be taken meanwhile
                raise LeaseLost
            yield
            states.renew(self._job)

    @contextlib.contextmanager
    def finish(self) -> Iterator[None]:
        """Like `transaction`, and the job becomes ready in the same commit."""
        with self.transaction():
            yield
            states.succeed(self._job)


def perform(job: Job, sandbox: Caller) -> None:
    """Run a claimed job's task and record how it ended."""
    request_id.set(f"{job._meta.model_name} {job.pk}")
    started = time.monotonic()
    try:
        run_task(job, sandbox)
    except LeaseLost:
        logger.info("Attempt %d is dropped: the job is no longer this worker's", job.attempts)
    except Exception:
        if states.held(job).exists():  # else it was deleted or handed over, which explains the fault
            logger.exception("Attempt %d broke off", job.attempts)
            states.give_back(states.held(job))
    else:
        logger.info("Attempt %d ended after %.1f s", job.attempts, time.monotonic() - started)
    finally:
        request_id.set("")


def run_task(job: Job, sandbox: Caller) -> None:
    try:
        # The task gets a copy: refreshing it must not hand this attempt another worker's lease.
        import_string(job.task)(copy.copy(job), Attempt(job, sandbox))
    except KeyjuryError as error:
        code = getattr(error, "code", "refused")
        if code == "crashed" and job.attempts < states.MAX_ATTEMPTS:
            raise  # the child may have been killed for a reason other than this document
        states.fail(states.held(job), code, clean_text(str(error)))
    else:
        states.succeed(job)
