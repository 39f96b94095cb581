"""A user's API token."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction
from rest_framework.authtoken.models import Token

from studyapp.core import locks, stale


def token_of(user: User) -> str:
    return Token.objects.filter(user=user).values_list("key", flat=True).first() or ""


@transaction.atomic
def renew_token(user: User, seen: stale.Seen = None, operation: str = "") -> str:
    """Replace the token. The same `operation` again gives the same one."""
    locks.hold(User.objects.filter(pk=user.pk))
    key, present = stale.secret_of(user.pk, operation or secrets.token_hex()), token_of(user)
    if key != present:
        stale.require_fresh(
            seen, present, "Your token has changed since that page was opened. Make one again to replace it."
        )
        Token.objects.filter(user=user).delete()
        Token.objects.create(user=user, key=key)
    return key
