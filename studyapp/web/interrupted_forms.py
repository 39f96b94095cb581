"""Forms that did not arrive as they were meant to: signed out, or after signing in anew."""

from http import HTTPStatus
from pathlib import PurePosixPath

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render, resolve_url
from django.urls import is_valid_path

from studyapp.web.errors import refusal
from studyapp.web.request_log import Handler


def lead_back_to_the_form(get_response: Handler) -> Handler:
    """Signing in leads on to the form's own address, which may have no page. The one above it has."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.path.startswith("/api/"):
            return response
        if request.method == "GET" and response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            above = (f"{folder}/".replace("//", "/") for folder in PurePosixPath(request.path).parents)
            return HttpResponseRedirect(
                next(filter(is_valid_path, above)), headers={"Allow": response["Allow"]}
            )
        to_sign_in = response.get("Location", "").startswith(f"{resolve_url(settings.LOGIN_URL)}?next=")
        if request.method == "POST" and to_sign_in:
            messages.warning(
                request, "You were signed out, so that was not done. Sign in, and send it again."
            )
        return response

    return middleware


def expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in renews the token of every form. Offer what was entered for sending again, if it can be."""
    own = (None, settings.PUBLIC_URL, f"{request.scheme}://{request.get_host()}")
    from_here = request.headers.get("Origin") in own
    fields = [(name, value) for name, values in request.POST.lists() for value in values]
    repeatable = not request.FILES and not any("password" in name for name, _ in fields)
    if "csrfmiddlewaretoken" in request.POST and from_here and repeatable and request.user.is_authenticated:
        kept = [(name, value) for name, value in fields if name != "csrfmiddlewaretoken"]
        return render(request, "send_again.html", {"fields": kept}, status=HTTPStatus.FORBIDDEN)
    advice = "Nothing was saved. Go back, reload the page and send it again. This site needs cookies."
    return refusal(request, HTTPStatus.FORBIDDEN, "This form has expired", advice)
