"""What happens to a request before Django sees it, under any WSGI server."""

import re
from collections.abc import Iterable
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

from extractor.readers import limits

_MEGABYTE = 1024 * 1024
_WITH_PORT = re.compile(r"\[(.*)\](?::\d+)?|([\d.]+):\d+")


def behind_proxy(application: WSGIApplication) -> WSGIApplication:
    """Believe what the trusted proxy says of a visitor's address and scheme, and nobody else."""

    def gateway(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        scheme, visitors = (environ.pop(f"HTTP_X_FORWARDED_{name}", "") for name in ("PROTO", "FOR"))
        if settings.TRUSTED_PROXY and settings.TRUSTED_PROXY in ("*", environ.get("REMOTE_ADDR")):
            if scheme.lower() in ("http", "https"):
                environ["wsgi.url_scheme"] = scheme.lower()
            if visitor := visitors.rpartition(",")[2].strip():  # earlier entries are the visitor's own claims
                environ["REMOTE_ADDR"] = _WITH_PORT.sub(r"\1\2", visitor)
        return application(environ, start_response)

    return gateway


def whole_requests(application: WSGIApplication) -> WSGIApplication:
    """Pass on only bodies within the limit, and whole: Django would take half a text for all of it."""

    def gateway(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        limit, declared = settings.MAX_REQUEST_BYTES, int(environ.get("CONTENT_LENGTH") or 0)
        if declared > limit:
            return _too_large(start_response)
        chunked = not declared and environ.get("wsgi.input_terminated")
        with SpooledTemporaryFile(_MEGABYTE) as body:
            size = _copy(environ["wsgi.input"], body, most=limit + 1 if chunked else declared)
            if size > limit:
                return _too_large(start_response)
            if size < declared:
                return _refuse(start_response, "400 Bad Request", "This request broke off. Send it again.")
            return application(environ | {"wsgi.input": body, "CONTENT_LENGTH": str(size)}, start_response)

    return gateway


def _copy(source: IO[bytes], target: IO[bytes], most: int) -> int:
    size = 0
    while size < most and (piece := source.read(min(most - size, _MEGABYTE))):
        size += target.write(piece)
    target.seek(0)
    return size


def _too_large(start_response: StartResponse) -> list[bytes]:
    advice = (
        f"This is larger than the limit of {settings.MAX_REQUEST_BYTES // _MEGABYTE} MB for one request. "
        f"Send one file at a time; a document may have up to {limits.MAX_MEGABYTES} MB."
    )
    return _refuse(start_response, "413 Content Too Large", advice)


def _refuse(start_response: StartResponse, status: str, advice: str) -> list[bytes]:
    start_response(status, [("Content-Type", "text/plain"), ("Content-Length", str(len(advice)))])
    return [advice.encode()]
