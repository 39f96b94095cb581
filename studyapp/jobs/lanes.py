"""huey's two queues, in a file, Redis or PostgreSQL: one for documents, and one for long jobs."""

import json
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from django.conf import settings
from huey import Huey, storage
from huey.registry import Message
from huey.serializer import Serializer

from studyapp.core.logs import summary
from studyapp.jobs import states
from studyapp.settings.services import KEEPALIVES

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 2


class SharedQueue(storage.MemoryStorage):
    """Tasks go through the queue that all workers share. While that is away, they stay in this process."""

    _retry_at = 0.0

    def enqueue(self, data: bytes, priority: float | None = None) -> None:
        with self._tolerating_its_absence():
            self.shared.enqueue(data)
            return
        super().enqueue(data)

    def dequeue(self) -> bytes | None:
        if (kept := super().dequeue()) or time.monotonic() < self._retry_at:
            return kept
        with self._tolerating_its_absence():
            return self.shared.dequeue()
        return None

    @cached_property
    def shared(self) -> storage.BaseStorage:
        return _open(f"keyjury_{self.name}_tasks", settings.QUEUE_URL)

    @contextmanager
    def _tolerating_its_absence(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._retry_at:
                logger.warning("The queue does not answer, so jobs start a little later. %s", summary(error))
            self._retry_at = time.monotonic() + _RETRY_SECONDS
        else:
            self._retry_at = 0.0


class _AsJson(Serializer):
    """With huey's pickles, whoever could write to the queue could run code on the workers."""

    def serialize(self, data: Message) -> bytes:
        return json.dumps(data._asdict()).encode()

    def deserialize(self, data: bytes) -> Message:
        return Message(**json.loads(data))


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


quick, long = (
    Huey(lane, results=False, serializer=_AsJson(), storage_class=SharedQueue)
    for lane in (states.QUICK, states.LONG)
)
