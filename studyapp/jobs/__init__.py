"""Background jobs.

The row is the job. A worker claims it by a conditional UPDATE and holds it under a lease; when the
lease runs out, any worker puts it back. The queue only wakes workers, so it can lose nothing.
"""

from studyapp.jobs.attempt import Attempt, run_pending
from studyapp.jobs.schedule import periodic
from studyapp.jobs.states import enqueue, retry

__all__ = ["Attempt", "enqueue", "periodic", "retry", "run_pending"]
