"""Run a function in a child process that is stopped when it takes too much time or memory.

A thread cannot be stopped, so the work goes to a second interpreter. It stays warm between calls.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, Self, TypeVar

import psutil

from extractor.errors import UnreadableDocument
from extractor.process_watch import when_ended

Result = TypeVar("Result")

_WATCH_EVERY = 0.05  # seconds
_RECOUNT_EVERY = 0.5  # finding the child's own children means reading every process of the machine
_MEGABYTE = 1024 * 1024
# Unlike multiprocessing's spawn, this does not run the caller's main script again in the child.
_START = "import sys; sys.path[:] = sys.argv[1:]; from extractor.isolation import _serve; _serve({parent})"


class Sandbox:
    """One warm child process, started by the first call and again after it had to be stopped.

    Calls from several threads take turns. Functions, arguments and results must be picklable.
    """

    def __init__(self, seconds: float = 300, megabytes: int = 2048) -> None:
        self.seconds = seconds
        self.megabytes = megabytes
        self._child: _Child | None = None
        self._turn = threading.Lock()

    def call(self, function: Callable[..., Result], *args: Any) -> Result:
        """Return `function(*args)` or raise what it raised; a limit raises `UnreadableDocument`."""
        request = pickle.dumps((function, args))
        with self._turn:
            if self._child is None or not self._child.alive:
                self.close()
                self._child = _Child()
            try:
                self._child.send(request)
                succeeded, outcome = pickle.loads(self._await_reply(self._child))
            except BaseException:
                self.close()
                raise
        if not succeeded:
            raise outcome
        return outcome

    def close(self) -> None:
        """Stop the child and whatever it started. A later call starts another."""
        child, self._child = self._child, None
        if child is not None:
            child.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _await_reply(self, child: "_Child") -> bytes:
        deadline = time.monotonic() + self.seconds
        while True:
            try:
                reply = child.replies.get(timeout=_WATCH_EVERY)
            except queue.Empty:
                self._enforce_limits(child, deadline)
                continue
            if reply is None:
                raise UnreadableDocument(
                    "crashed",
                    "The program that worked on this document stopped unexpectedly. "
                    "The file may be damaged: save it again, or in another format.",
                )
            return reply

    def _enforce_limits(self, child: "_Child", deadline: float) -> None:
        remedy = "Split it into parts, or save it in another format."
        if time.monotonic() > deadline:
            raise UnreadableDocument(
                "timeout", f"This document took longer than the limit of {self.seconds:g} seconds. {remedy}"
            )
        if child.memory() > self.megabytes * _MEGABYTE:
            raise UnreadableDocument(
                "memory", f"This document needs more memory than the limit of {self.megabytes:,} MB. {remedy}"
            )


class _Child:
    """The parent's handle on the process: requests go to its input, replies come from its output."""

    def __init__(self) -> None:
        start = _START.format(parent=os.getpid())  # on Windows, a venv's launcher stands between the two
        self._process = subprocess.Popen(
            [sys.executable, "-c", start, *map(str, sys.path)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._members: list[psutil.Process] = []
        self._recount_at = 0.0
        threading.Thread(target=self._collect_replies, daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, request: bytes) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # a child that has died is noticed by the end of its replies
            _write(self._process.stdin, request)

    def memory(self) -> int:
        if time.monotonic() > self._recount_at:
            self._members, self._recount_at = _family(self._process.pid), time.monotonic() + _RECOUNT_EVERY
        total = 0
        for process in self._members:
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def stop(self) -> None:
        assert self._process.stdin
        if self.alive:
            _kill(_family(self._process.pid))
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def _collect_replies(self) -> None:
        assert self._process.stdout
        with self._process.stdout as stream:
            for reply in _messages(stream):
                self.replies.put(reply)
        self.replies.put(None)


def _family(pid: int) -> list[psutil.Process]:
    try:
        process = psutil.Process(pid)
        return [*process.children(recursive=True), process]
    except psutil.Error:
        return []


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()


def _write(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(8))
    stream.write(message)
    stream.flush()


def _messages(stream: IO[bytes]) -> Iterator[bytes]:
    """Yield every whole message until the stream ends."""
    while len(header := stream.read(8)) == 8:
        size = int.from_bytes(header)
        if len(message := stream.read(size)) == size:
            yield message


def _serve(parent: int) -> None:
    """The child's life: answer requests until the parent goes away, even in the middle of a call."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())  # a library's prompt must not wait for a request
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nor its print mix with the replies
    when_ended(parent, _die)
    with contextlib.suppress(OSError):  # nobody is left to reply to
        for request in _messages(requests):  # read between calls only: `when_ended` says why
            _write(replies, _answer(request))
    _die()


def _die() -> None:
    _kill(_family(os.getpid()))


def _answer(request: bytes) -> bytes:
    try:
        function, args = pickle.loads(request)
        return pickle.dumps((True, function(*args)))
    except Exception as error:
        return _failure(error)


def _failure(error: Exception) -> bytes:
    trace = "".join(traceback.format_exception(error))
    error.add_note(f"In the sandbox:\n{trace}")
    try:
        reply = pickle.dumps((False, error))
        pickle.loads(reply)
    except Exception:  # not every library's exceptions survive pickling
        return pickle.dumps((False, RuntimeError(trace)))
    return reply
