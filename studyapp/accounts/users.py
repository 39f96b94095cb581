"""Accounts that nobody chose a name for."""

import secrets

from django.contrib.auth.models import User


def create_nameless_user() -> User:
    """An account with no password, reached by its token or link alone."""
    return User.objects.create_user(f"guest-{secrets.token_hex(6)}")
