"""Logs that tie a line to its request, and hold no document text, password or token."""

import logging
import re
import secrets
import time
import traceback
from collections.abc import Callable
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger(__name__)

#: The request, or the job, that the current thread works on.
request_id: ContextVar[str] = ContextVar("request_id", default="")

Handler = Callable[[HttpRequest], HttpResponseBase]

_PLAIN_ID = re.compile(r"[\w-]{8,64}", re.ASCII)
# These speak of the machine. Any other exception may quote the text that caused it.
_QUOTABLE = (OperationalError, InterfaceError, OSError, ImportError, MemoryError)
_PATH = re.compile(r"/\S+")
_FRAME = re.compile(r'^ *File ".*", line \d+, in \S+$', re.MULTILINE)


def identify_requests(get_response: Handler) -> Handler:
    """Give each request an id (the proxy's, if it sent one) and one line in the log."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        offered = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id.set(offered if _PLAIN_ID.fullmatch(offered) else secrets.token_hex(8))
        started = time.perf_counter()
        response = get_response(request)
        response["X-Request-ID"] = request_id.get()
        level = logging.ERROR if response.status_code >= 500 else logging.INFO
        milliseconds = 1000 * (time.perf_counter() - started)
        logger.log(level, "%s %d %.0f ms", _route(request), response.status_code, milliseconds)
        return response

    return middleware


def _route(request: HttpRequest) -> str:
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
            message = f"{record.name}: {_route(request)}"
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
