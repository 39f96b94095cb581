"""The way to an OpenID Connect provider, and back."""

import logging

from django.conf import settings
from django.contrib import auth, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_GET

from studyapp.accounts.oidc import account_for, provider_client, verified_claims
from studyapp.core.logs import summary
from studyapp.web.safeguards import next_address

logger = logging.getLogger(__name__)

_DESTINATION = "after_oidc"


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    _require_provider()
    request.session[_DESTINATION] = next_address(request) or settings.LOGIN_REDIRECT_URL
    back = reverse("oidc-callback")
    callback_url = settings.PUBLIC_URL + back if settings.PUBLIC_URL else request.build_absolute_uri(back)
    try:
        return provider_client(**settings.OIDC).authorize_redirect(request, callback_url)
    except Exception as error:
        return _failed(request, error)


@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    _require_provider()
    try:
        claims = verified_claims(provider_client(**settings.OIDC), request)
    except Exception as error:  # its errors, and those of the libraries below it, share no base
        return _failed(request, error)
    user = account_for(claims)
    if not user.is_active:
        messages.error(request, "This account has been switched off. Ask the study's admin.")
        return redirect(settings.LOGIN_URL)
    destination = request.session.pop(_DESTINATION, settings.LOGIN_REDIRECT_URL)
    auth.login(request, user)
    return redirect(destination)


def _failed(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.warning("Sign-in through the identity provider failed: %s", summary(error))
    messages.error(request, f"Signing in with {settings.OIDC['name']} did not succeed. Try again.")
    return redirect(settings.LOGIN_URL)


def _require_provider() -> None:
    if not settings.OIDC:
        raise Http404


urlpatterns = [
    path("oidc/", start, name="oidc"),
    path("oidc/callback/", callback, name="oidc-callback"),
]
