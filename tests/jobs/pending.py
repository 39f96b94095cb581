import contextlib

from studyapp.jobs import states
from studyapp.jobs.attempt import InProcess, LeaseLost, run_task


def run_pending(sandbox=None):
    """Perform every queued job here and now, and return the number of attempts.

    Unlike a worker, this stops at an unexpected exception.
    """
    attempts = 0
    while job := states.claim_next(None):
        attempts += 1
        with contextlib.suppress(LeaseLost):
            run_task(job, sandbox or InProcess())
    return attempts
