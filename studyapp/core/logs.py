"""Logs that tie a line to its request, and hold no document text, password or token."""

import logging
import re
import time
import traceback
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

#: The request, or the job, that the current thread works on.
request_id: ContextVar[str] = ContextVar("request_id", default="")

# These speak of the machine. Any other exception may quote the text that caused it.
_QUOTABLE = (OperationalError, InterfaceError, OSError, ImportError, MemoryError)
_PATH = re.compile(r"/\S+")
_FRAME = re.compile(r'^ *File ".*", line \d+, in \S+$', re.MULTILINE)


def route_of(request: HttpRequest) -> str:
    """Return the route's pattern; the path itself may hold a sign-in link's token."""
    if request.resolver_match:
        return f"{request.method} /{request.resolver_match.route}"
    return f"{request.method} {'/static/' if request.path.startswith('/static/') else '(no route)'}"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("studyapp"):
            message = record.getMessage()
        elif isinstance(request := getattr(record, "request", None), HttpRequest):
            message = f"{record.name}: {route_of(request)}"
        else:
            message = f"{record.name}: {_PATH.sub('/...', str(record.msg))}"  # and without its arguments
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        line = f"{moment} {record.levelname} [{request_id.get() or '-'}] {message}"
        return f"{line}\n{_trace(error)}" if error else line


def _trace(error: BaseException) -> str:
    """Return where an exception came from, in the sandbox too, without what it says of the data."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    notes = "\n".join(getattr(error, "__notes__", ()))
    return frames + "".join(f"{frame}\n" for frame in _FRAME.findall(notes)) + summary(error)


def summary(error: BaseException) -> str:
    name = type(error).__qualname__
    return f"{name}: {str(error).partition(chr(10))[0]}" if isinstance(error, _QUOTABLE) else name
