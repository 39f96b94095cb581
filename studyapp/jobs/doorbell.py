"""Wake a waiting worker through a huey queue: a file, Redis or PostgreSQL."""

import contextlib
import logging
import time
from functools import cache

from django.conf import settings
from huey import storage

from studyapp.core.logs import summary
from studyapp.settings.services import KEEPALIVES

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.05  # a file cannot be waited on


class Doorbell:
    """A ring says only that its lane has work. A lost ring delays a job until a worker next looks."""

    def __init__(self, lane: str) -> None:
        self._name = f"keyjury_{lane}"
        self._queue: storage.BaseStorage | None = None
        self._broken = False

    def ring(self) -> None:
        try:
            self._connected().enqueue(b"work")
        except Exception as error:
            self._disconnect(error)

    def wait(self, seconds: float) -> bool:
        """Return True at the first ring, or False once `seconds` have passed."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                rung = self._connected().dequeue() is not None
            except Exception as error:
                self._disconnect(error)
                time.sleep(max(0, deadline - time.monotonic()))
            else:
                self._broken = False
                if rung:
                    return True
                time.sleep(0 if settings.QUEUE_URL else _POLL_SECONDS)
        return False

    def _connected(self) -> storage.BaseStorage:
        if self._queue is None:
            self._queue = _open(self._name, settings.QUEUE_URL)
        return self._queue

    def _disconnect(self, error: Exception) -> None:
        if not self._broken:
            logger.warning("The queue does not answer, so jobs start a little later. %s", summary(error))
        self._broken = True
        queue, self._queue = self._queue, None
        with contextlib.suppress(Exception):
            if queue is not None:
                queue.close()


def _open(name: str, url: str) -> storage.BaseStorage:
    if not url:
        return storage.SqliteStorage(name, filename=str(settings.DATA_DIR / "queue.sqlite3"), fsync=False)
    if url.startswith("redis"):
        from redis import ConnectionPool

        pool = ConnectionPool.from_url(url, socket_connect_timeout=1, socket_timeout=3)
        return storage.RedisStorage(name, connection_pool=pool)
    return storage.PostgresStorage(
        name, dsn=url, connect_timeout=2, application_name="keyjury queue", **KEEPALIVES
    )


@cache
def doorbell(lane: str) -> Doorbell:
    return Doorbell(lane)
