"""Let small writes that arrive together share one SQLite transaction, and so one wait for the disk.

SQLite has a single writer, and makes the others sleep for ever longer between tries. Here the threads of a
process queue instead, and whichever comes first writes for all.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import connection, transaction
from django.http import Http404

from extractor.errors import KeyjuryError

Result = TypeVar("Result")


@dataclass
class _Write:
    work: Callable[[], Any]
    result: Any = None
    error: BaseException | None = None
    ended: bool = False


_changed = threading.Condition()
_queue: list[_Write] = []  # the thread of the first is the one that writes


def commit(work: Callable[[], Result]) -> Result:
    """Run `work` atomically, perhaps on another thread, and return once it is on disk."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            return work()
    write = _Write(work)
    with _changed:
        _queue.append(write)
        _changed.wait_for(lambda: write.ended or _queue[0] is write)
    if not write.ended:
        _write_for_all()
    if write.error:
        raise write.error
    return write.result


def _write_for_all() -> None:
    group = _queue[:]
    try:
        with transaction.atomic():
            group = _queue[:]  # with those that came during the wait for the database
            for write in group:
                _attempt(write)
    except BaseException as fault:  # nothing was committed
        for write in group:
            write.error = fault
    with _changed:
        for write in group:
            write.ended = True
        del _queue[: len(group)]
        _changed.notify_all()


def _attempt(write: _Write) -> None:
    """A refusal is one write's own. Any other fault fails the group: it may have ended the transaction."""
    try:
        with transaction.atomic():
            write.result = write.work()
    except (KeyjuryError, Http404) as refusal:
        write.error = refusal
