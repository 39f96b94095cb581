"""Compress pages and static files, with no build step."""

import gzip
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

_TEXT = ("text/", "application/json", "application/javascript", "image/svg")
_ONE_PACKET = 1400  # bytes


def _is_text(response: HttpResponseBase) -> bool:
    return response.get("Content-Type", "").startswith(_TEXT)


class CompressedPages(GZipMiddleware):
    """Leaves out archives, and answers too short to gain."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        short = isinstance(response, HttpResponse) and len(response.content) < _ONE_PACKET
        return response if short or not _is_text(response) else super().process_response(request, response)


class CompressedStaticFiles(WhiteNoiseMiddleware):
    """Compresses each static file once, when it is first asked for."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
        plain = WhiteNoiseMiddleware.serve(static_file, request)
        if plain.status_code != 200 or request.method != "GET" or not _is_text(plain):
            return plain
        plain["Vary"] = "Accept-Encoding"
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return plain
        with plain.file_to_stream as file:
            body = _compressed(file.name, plain["ETag"])
        return HttpResponse(
            body, headers={**plain.headers, "Content-Encoding": "gzip", "Content-Length": len(body)}
        )


@lru_cache(maxsize=256)
def _compressed(path: str, version: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), compresslevel=6)
