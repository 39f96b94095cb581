"""Spread batches of records over processes, in bounded memory, and say how far the work has come."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from more_itertools import spy

from analysis.benchmark.datasets import Record
from extractor.errors import KeyjuryError
from extractor.protocol import Progress

Task = TypeVar("Task")
Result = TypeVar("Result")

FAILURES_IN_A_ROW = 20  # of a model: an outage, not a difficult document
_BATCH_RECORDS = 16
_BATCH_CHARACTERS = 50_000
_REPORT_SECONDS = 3


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    """Small enough that an interruption loses little, large enough to be worth sending to a process."""
    batch: list[Record] = []
    for record in records:
        batch.append(record)
        if len(batch) == _BATCH_RECORDS or sum(len(each.text or "") for each in batch) > _BATCH_CHARACTERS:
            yield batch
            batch = []
    if batch:
        yield batch


class Pool:
    """Processes that start on first use and end with their parent. One job, or one task, is done in place."""

    def __init__(self, jobs: int, ahead: int = 2) -> None:
        """`ahead` tasks a job may be under way, or done and waiting for a slow one before them."""
        self._jobs, self._ahead = jobs, ahead
        self._executor: ProcessPoolExecutor | None = None

    def __enter__(self) -> "Pool":
        return self

    def __exit__(self, *error: object) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def map(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        """Results in the order of the tasks, of which only a few are held at a time."""
        first, tasks = spy(tasks, 2)
        if self._jobs == 1 or len(first) < 2:
            return map(function, tasks)
        return self._spread(function, tasks)

    def _spread(self, function: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        waiting: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                waiting.append(self._started().submit(function, task))
                while waiting and (waiting[0].done() or len(waiting) > self._ahead * self._jobs):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenProcessPool as error:
            raise KeyjuryError(
                "A worker process died, perhaps for lack of memory. Run again with fewer --jobs to resume."
            ) from error

    def _started(self) -> ProcessPoolExecutor:
        if self._executor is None:
            for library in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
                os.environ.setdefault(library, "1")  # the processes already fill the cores
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._jobs, context, initializer=_follow_parent)
        return self._executor


class Meter:
    """Reports a count every few seconds, and at the end."""

    def __init__(self, label: str, total: int, progress: Progress) -> None:
        self._label, self._total, self._progress = label, total, progress
        self._done = 0
        self._start = self._reported = time.monotonic()

    def add(self, documents: int) -> None:
        self._done += documents
        now, left = time.monotonic(), self._total - self._done
        if left <= 0 or now - self._reported > _REPORT_SECONDS:
            self._reported = now
            minutes, seconds = divmod(round((now - self._start) * left / self._done), 60)
            estimate = f", about {minutes}:{seconds:02} left" if left > 0 else ""
            self._progress(f"{self._label}: {self._done:,} of {self._total:,} documents{estimate}")


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
