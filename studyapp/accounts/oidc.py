"""Sign-in through an OpenID Connect provider, such as ORCID or a university."""

import re
import secrets
from collections.abc import Mapping
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from studyapp.core.models import Identity


@transaction.atomic
def account_for(claims: Mapping[str, Any]) -> User:
    """Find a person by issuer and subject alone: a name or address gives no claim to an account."""
    person = {"issuer": claims["iss"], "subject": claims["sub"]}
    if identity := Identity.objects.filter(**person).first():
        return identity.user
    wish = claims.get("preferred_username") or claims["sub"]  # ORCID has no user names; its subject is the iD
    user = User.objects.create_user(_free_username(str(wish)))
    Identity.objects.create(user=user, **person)
    return user


def _free_username(wish: str) -> str:
    name = stem = re.sub(r"[^\w.@+-]", "", wish, flags=re.ASCII)[:60] or "judge"
    while User.objects.filter(username__iexact=name).exists():
        name = f"{stem}-{secrets.token_hex(2)}"
    return name


@cache
def provider_client(issuer: str, client_id: str, client_secret: str, name: str, scope: str) -> Any:
    from authlib.integrations.django_client import OAuth

    client = OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=client_secret or None,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={"scope": scope, "code_challenge_method": "S256", "default_timeout": 10},
    )
    metadata = client.load_server_metadata()
    # ORCID has no `profile` scope, and an unknown scope may fail the whole sign-in.
    if "profile" not in (metadata.get("scopes_supported") or ["profile"]):
        client.client_kwargs["scope"] = " ".join(word for word in scope.split() if word != "profile")
    # Authlib sends the secret in a header, which not every provider accepts.
    methods = metadata.get("token_endpoint_auth_methods_supported", [])
    if client_secret and "client_secret_post" in methods and "client_secret_basic" not in methods:
        client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return client


def verified_claims(client: Any, request: HttpRequest) -> Mapping[str, Any]:
    """Authlib checks the state, and the token's signature, issuer, audience, nonce and expiry."""
    from authlib.oidc.core import CodeIDToken

    class IDToken(CodeIDToken):
        def validate_amr(self) -> None:
            """The standard has a list of authentication methods; ORCID's member API sends one string."""
            if not isinstance(self.get("amr"), str):
                super().validate_amr()

    return client.authorize_access_token(request, claims_cls=IDToken)["userinfo"]
