"""Chores that workers repeat."""

from collections.abc import Callable
from importlib import import_module

from django.conf import settings

Chore = Callable[[], object]

_chores: dict[Chore, float] = {}


def periodic(seconds: float) -> Callable[[Chore], Chore]:
    """Have every worker call a function at its start and then every `seconds`.

    The function must be safe to run twice at once, and its module be one that the URLs import.
    """

    def register(chore: Chore) -> Chore:
        _chores[chore] = seconds
        return chore

    return register


def chores() -> dict[Chore, float]:
    import_module(settings.ROOT_URLCONF)
    return dict(_chores)
