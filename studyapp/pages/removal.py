"""The question before something is removed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from extractor.languages import ENGLISH


def ask_before_removing(
    request: HttpRequest, name: str, loss: str, back: str, state: object = None, language: str = ENGLISH
) -> HttpResponse:
    """The answer is posted to the same address, with the `state` that the person was told of."""
    context = {"name": name, "loss": loss, "back": back, "state": state, "language": language}
    return render(request, "removal.html", context)
