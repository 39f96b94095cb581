"""The question before something is removed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def ask_before_removing(
    request: HttpRequest, name: str, loss: str, back: str, state: object = None
) -> HttpResponse:
    """The answer is posted to the same address, with the `state` that the person was told of."""
    return render(request, "removal.html", {"name": name, "loss": loss, "back": back, "state": state})
