"""Sign-in through an OpenID Connect provider, such as ORCID or a university."""

import logging
import re
import secrets
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET

from studyapp.operations.logs import summary
from studyapp.operations.models import Identity

logger = logging.getLogger(__name__)

_DESTINATION = "after_oidc"


@require_GET
def start(request: HttpRequest) -> HttpResponse:
    _require_provider()
    destination = request.GET.get("next", "")
    is_ours = destination.startswith("/") and url_has_allowed_host_and_scheme(destination, allowed_hosts=None)
    request.session[_DESTINATION] = destination if is_ours else settings.LOGIN_REDIRECT_URL
    path = reverse("oidc-callback")
    callback_url = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    try:
        return _client(**settings.OIDC).authorize_redirect(request, callback_url)
    except Exception as error:
        return _failed(request, error)


@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    _require_provider()
    try:
        # Authlib checks the state, and the token's signature, issuer, audience, nonce and expiry.
        claims = _client(**settings.OIDC).authorize_access_token(request)["userinfo"]
    except Exception as error:  # its errors, and those of the libraries below it, share no base
        return _failed(request, error)
    user = account_for(claims)
    if not user.is_active:
        messages.error(request, "This account has been switched off. Ask the study's admin.")
        return redirect(settings.LOGIN_URL)
    destination = request.session.pop(_DESTINATION, settings.LOGIN_REDIRECT_URL)
    auth.login(request, user)
    return redirect(destination)


@transaction.atomic
def account_for(claims: Mapping[str, Any]) -> User:
    """Find a person by issuer and subject alone: a name or address gives no claim to an account."""
    person = {"issuer": claims["iss"], "subject": claims["sub"]}
    if identity := Identity.objects.filter(**person).first():
        return identity.user
    user = User.objects.create_user(_free_username(str(claims.get("preferred_username") or claims["sub"])))
    Identity.objects.create(user=user, **person)
    return user


def _free_username(wish: str) -> str:
    name = stem = re.sub(r"[^\w.@+-]", "", wish, flags=re.ASCII)[:60] or "judge"
    while User.objects.filter(username__iexact=name).exists():
        name = f"{stem}-{secrets.token_hex(2)}"
    return name


def _failed(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.warning("Sign-in through the identity provider failed: %s", summary(error))
    messages.error(request, f"Signing in with {settings.OIDC['name']} did not succeed. Try again.")
    return redirect(settings.LOGIN_URL)


def _require_provider() -> None:
    if not settings.OIDC:
        raise Http404


@cache
def _client(issuer: str, client_id: str, client_secret: str, name: str, scope: str) -> Any:
    from authlib.integrations.django_client import OAuth

    client = OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=client_secret or None,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={"scope": scope, "code_challenge_method": "S256", "default_timeout": 10},
    )
    # Authlib sends the secret in a header, which not every provider accepts.
    methods = client.load_server_metadata().get("token_endpoint_auth_methods_supported", [])
    if client_secret and "client_secret_post" in methods and "client_secret_basic" not in methods:
        client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return client
