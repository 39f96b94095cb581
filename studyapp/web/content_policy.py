"""The Content Security Policy: nothing from another site, and nothing inline but our own static files."""

import base64
import hashlib
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponseBase

from studyapp.web.request_log import Handler

Arguments = ParamSpec("Arguments")
Response = TypeVar("Response", bound=HttpResponseBase)

_HEADER = "Content-Security-Policy"
_HASHES = "keyjury.inline_hashes"
_COMMON = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; font-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
STRICT = f"{_COMMON}; img-src 'self' data:"
CHARTS = f"{_COMMON}; img-src 'self' data: blob:; style-src-attr 'unsafe-inline'"


def apply_content_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        policy = response.get(_HEADER, STRICT)
        for directive, digest in request.META.get(_HASHES, ()):
            policy = policy.replace(f"{directive} 'self'", f"{directive} 'self' 'sha256-{digest}'")
        response[_HEADER] = policy
        # Papers and verdicts stay out of shared caches, and off the disk of a shared computer.
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def allow_inline(request: HttpRequest, directive: str, source: str) -> None:
    """Let this exact script or style sheet stand in the answer to `request`."""
    digest = base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
    request.META.setdefault(_HASHES, []).append((directive, digest))


def shows_charts(view: Callable[Arguments, Response]) -> Callable[Arguments, Response]:
    """Allow what plotly needs, style attributes and generated images, on this page alone."""

    @wraps(view)
    def relaxed(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Response:
        response = view(*args, **kwargs)
        response[_HEADER] = CHARTS
        return response

    return relaxed
