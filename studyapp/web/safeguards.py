"""What requests and answers need beyond Django's own security middleware."""

from typing import Any

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme

from studyapp.web.request_log import Handler

#: Widens the Content Security Policy by what plotly needs, on one page alone.
shows_charts: Any = csp_update({"img-src": ["blob:"], "style-src-attr": ["'unsafe-inline'"]})


def keep_out_of_caches(get_response: Handler) -> Handler:
    """Papers and verdicts stay out of shared caches, and off the disk of a shared computer."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


def ignore_garbled_credentials(get_response: Handler) -> Handler:
    """PostgreSQL cannot even look for a session or a token that holds a NUL."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        if "\0" in request.META.get("HTTP_AUTHORIZATION", ""):
            del request.META["HTTP_AUTHORIZATION"]
        return get_response(request)

    return middleware


def next_address(request: HttpRequest) -> str:
    """The query's `next`, if that is a path of this site."""
    address = request.GET.get("next", "")
    return address if address.startswith("/") and url_has_allowed_host_and_scheme(address, None) else ""
