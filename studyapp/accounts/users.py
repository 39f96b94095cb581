"""Making accounts, and holding on to one."""

import secrets

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from studyapp.core.refusals import Gone, Locked


def create_nameless_user() -> User:
    """An account with no password, reached by its token or link alone."""
    return User.objects.create_user(f"guest-{secrets.token_hex(6)}")


def save_new_user(user: User) -> User:
    """Its form has checked the name, but another request may have taken that since."""
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise Locked(f"The name “{user.username}” has just been taken. If that was you, sign in.") from None
    return user


def require_account(user: User) -> None:
    """Keep it until the transaction ends: a withdrawal deletes an account that has no other study."""
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"):
        raise Gone("This account has been deleted.")
