"""The Try page: for staff, and for everyone where the operator says so."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from extractor import languages, registry
from extractor.errors import KeyjuryError
from studyapp.core.access import may_try
from studyapp.documents.intake import content_of
from studyapp.documents.trying import models_for, try_models
from studyapp.pages.judges.upload_forms import PastedTextField
from studyapp.web.rate_limits import rate_limited

MAX_MODELS = 4


class TryForm(forms.Form):
    file = forms.FileField(label="Drop a file here, or choose it", required=False)
    text = PastedTextField(label="Or paste a text", required=False)
    language = forms.ChoiceField(
        label="Language",
        choices=lambda: [("", "Detect it"), *((code, languages.name_of(code)) for code in languages.codes())],
        required=False,
    )

    def __init__(self, *args: Any, models: dict[str, str]) -> None:
        super().__init__(*args)
        self.fields["models"] = forms.MultipleChoiceField(
            label=f"Extractors, up to {MAX_MODELS}",
            choices=[(name, f"{name}: {summary}") for name, summary in models.items()],
            initial=_preselected(models),
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "required": "Choose an extractor.",
                "invalid_choice": "That one is not on offer at present.",
            },
        )

    def clean(self) -> None:
        if len(set(self.cleaned_data.get("models", []))) > MAX_MODELS:
            self.add_error("models", f"Choose at most {MAX_MODELS}.")
        if not self.errors and not (self.cleaned_data["file"] or self.cleaned_data["text"]):
            raise forms.ValidationError("Choose a file or paste a text.")


def _preselected(models: Collection[str]) -> list[str]:
    """The document's own default model takes the place of the English one."""
    skipped = registry.DEFAULT_MODEL if registry.BY_LANGUAGE in models else None
    return [name for name in models if name != skipped][:2]


@rate_limited("try")
def try_it(request: HttpRequest) -> HttpResponse:
    if not may_try(request.user):
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        raise PermissionDenied("This page is for researchers and admins.")
    form = TryForm(
        *((request.POST, request.FILES) if request.method == "POST" else ()), models=models_for(request.user)
    )
    context: dict[str, object] = {"form": form, "languages": languages.listed(languages.codes(), "or")}
    if form.is_valid():
        asked = form.cleaned_data
        try:
            data, context["name"] = content_of(asked["file"] or asked["text"])
            context["trial"] = try_models(data, asked["models"], asked["language"] or None)
        except KeyjuryError as error:
            form.add_error(None, str(error))
    return render(request, "visitors/try.html", context)


urlpatterns = [path("try/", try_it, name="try")]
