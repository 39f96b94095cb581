"""Every stored session names its backend by this path, and ends if the settings no longer list it."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db.models.functions import Length


class PasswordBackend(ModelBackend):
    """A name signs in in any letter case. Names that differ in case alone each need their own."""

    def authenticate(
        self, request: Any, username: str | None = None, password: str | None = None, **more: Any
    ) -> User | None:
        typed = username or ""
        as_long = User.objects.alias(length=Length("username")).filter(length=len(typed))
        # Compared here, since a database may know the cases of ASCII letters only.
        names = [name for name in as_long.values_list("username", flat=True) if name.lower() == typed.lower()]
        return super().authenticate(request, names[0] if len(names) == 1 else username, password, **more)
