"""What SQLite needs beyond its settings: turns for its one writer, and an empty write-ahead log."""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.db import connection, connections, transaction

Step = TypeVar("Step")

_TURN_SECONDS = 0.25
_PAUSE_SECONDS = 0.11  # a writer that waits looks again every tenth of a second


def in_turns(steps: Iterable[Step]) -> Iterator[Step]:
    """For a loop of transactions: pause now and then, or no judge's save would get in between."""
    turn_ends = time.monotonic() + _TURN_SECONDS
    for step in steps:
        if time.monotonic() > turn_ends and connection.vendor == "sqlite" and not connection.in_atomic_block:
            time.sleep(_PAUSE_SECONDS)
            turn_ends = time.monotonic() + _TURN_SECONDS
        yield step


def forget_deleted() -> None:
    """Deleted text stays in the file and in its log until a checkpoint. Make one once readers allow."""
    if connection.vendor == "sqlite":
        transaction.on_commit(lambda: _fold_soon(Path(connection.settings_dict["NAME"])))


def leave_whole_files() -> None:
    """Close this thread's connections. No log stays beside a file that no other process has open."""
    connections.close_all()
    _fold_log(settings.DATA_DIR / "queue.sqlite3")
    if connection.vendor == "sqlite":
        _fold_log(Path(connection.settings_dict["NAME"]))


def _fold_log(path: Path) -> bool:
    """Move the log into the file, unless a reader still needs it. The last to close also removes it."""
    if not path.exists():
        return True
    try:
        with closing(sqlite3.connect(path, timeout=_TURN_SECONDS)) as database:
            database.execute("PRAGMA wal_checkpoint(PASSIVE)")  # most of the work, and no save waits for it
            busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.DatabaseError:  # such as a full disk
        return False
    return not busy


def _fold_soon(path: Path) -> None:
    if not _fold_log(path):
        again = threading.Timer(1, _fold_soon, [path])
        again.daemon = True
        again.start()
