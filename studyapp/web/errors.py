"""Error answers: a page for people, JSON for programs."""

import errno
import logging

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import DataError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from extractor.languages import UnknownLanguage
from studyapp.core.logs import request_id, summary

logger = logging.getLogger(__name__)

_DISK_FAULTS = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT, errno.EROFS, errno.EIO)


def refusal(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    if request.path.startswith("/api/") or request.headers.get("Accept", "").startswith("application/json"):
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    template, words = "error.html", {"title": title, "advice": advice}
    if status < 500:
        return render(request, template, words, status=status)
    # Without the request: looking up its user needs the database, which may be the fault.
    return render(None, template, {**words, "reference": request_id.get()}, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return refusal(
            request, 413, "This is too much at once", "Upload long texts as files, a few at a time."
        )
    if isinstance(exception, DisallowedHost):
        advice = "If you run it, set KEYJURY_PUBLIC_URL to this address and start it again."
        return refusal(request, 400, "This server does not answer to this address", advice)
    return refusal(request, 400, "This request was not understood", "Go back and try again.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Ask the study's admin if you need it."
    return refusal(request, 403, "You do not have access to this", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "Check the address, and that you are signed in with the right account."
    return refusal(request, 404, "There is nothing here", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "What was saved before is safe. Try again, and tell the study's admin if it keeps happening."
    return refusal(request, 500, "Something went wrong on the server", advice)


class MissingLanguages(MiddlewareMixin):
    """A stored document may be in a language whose plug-in has been uninstalled since."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, UnknownLanguage):
            return None
        advice = f"What was saved is safe. Tell the study's admin: {exception}"
        return refusal(request, 409, "This page needs a language that is not installed", advice)


class StorageFaults(MiddlewareMixin):
    """Answer 503 when the database is away or the disk is full, so that clients keep their work and retry."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, DataError):  # PostgreSQL refuses a NUL, or a number out of range
            logger.warning("The database refused a value", exc_info=exception)
            return bad_request(request, exception)
        disk_fault = isinstance(exception, OSError) and exception.errno in _DISK_FAULTS
        if not (disk_fault or isinstance(exception, OperationalError | InterfaceError)):
            return None
        logger.error("Storage fault: %s", summary(exception))
        advice = "This request was not completed; what was saved before is safe. Try again in a moment."
        response = refusal(request, 503, "The server cannot reach its storage", advice)
        response["Retry-After"] = "5"
        return response
