"""Sandboxes of the web server, for work that somebody waits for and that is not stored."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from extractor.isolation import Sandbox
from studyapp.core.refusals import Refused
from studyapp.jobs.attempt import document_sandbox

Result = TypeVar("Result")


class Busy(Refused):
    status = 429
    code = "throttled"


class Counter:
    """Requests take turns in one sandbox. Few may wait, so the server's threads stay free for saves."""

    def __init__(self, sandbox: Callable[[], Sandbox], places: int) -> None:
        self._new_sandbox, self._places = sandbox, threading.BoundedSemaphore(places)

    def call(self, function: Callable[..., Result], *args: Any) -> Result:
        if not self._places.acquire(timeout=1):
            raise Busy("The server is busy with other documents. Try again in a moment.")
        try:
            return self._sandbox.call(function, *args)
        finally:
            self._places.release()

    @cached_property
    def _sandbox(self) -> Sandbox:
        return self._new_sandbox()


extracting = Counter(document_sandbox, places=4)
drawing = Counter(lambda: Sandbox(seconds=30, megabytes=1024), places=3)
