"""Showing a rule's refusal on the next page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from extractor.errors import KeyjuryError


@contextmanager
def refusal_shown(request: HttpRequest, about: str = "") -> Iterator[None]:
    """End the block at a refusal and queue its message; the view goes on after the block."""
    try:
        yield
    except KeyjuryError as error:
        messages.error(request, f"{about}: {error}" if about else str(error))
