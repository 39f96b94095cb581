"""Every stored session names its backend by this path, and ends if the settings no longer list it."""

import re
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User


class PasswordBackend(ModelBackend):
    """A name signs in in any letter case. Names that differ in case alone each need their own."""

    def authenticate(
        self, request: Any, username: str | None = None, password: str | None = None, **more: Any
    ) -> User | None:
        alike = User.objects.filter(
            username__iregex=f"^{re.escape(username or '')}$"
        )  # iexact knows only ASCII
        names = list(alike.values_list("username", flat=True)[:2])
        return super().authenticate(request, names[0] if len(names) == 1 else username, password, **more)
