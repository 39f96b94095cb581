"""Making a study of verdicts that were collected elsewhere."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from extractor.errors import KeyjuryError
from studyapp.core.access import signed_in, site_admin_required
from studyapp.documents.bulk_sharing import on_disk


class _Names(forms.CharField):
    def clean(self, value: str) -> list[str]:
        return [name.strip() for name in super().clean(value).split(",") if name.strip()]


class ImportForm(forms.Form):
    verdicts = forms.FileField(
        label="Table of verdicts",
        help_text="CSV, Excel or JSON with the columns document, phrase and verdict, and optionally "
        "extractor, rank, judge, same_as, correction and comment.",
    )
    documents = forms.FileField(
        help_text="A dataset with the ids that the table names: CSV, Excel, JSON, or a zip of its folder."
    )
    accept = _Names(
        label="Verdicts that accept a phrase", help_text="As the table has them, with commas between."
    )
    neither = _Names(
        label="Verdicts that count as neither", required=False, help_text="Any other verdict is a rejection."
    )
    slug = forms.SlugField(label="Short name of the new study", max_length=50)


@site_admin_required
def from_verdicts(request: HttpRequest) -> HttpResponse:
    from studyapp.lifecycle.outside_verdicts import import_verdicts  # pandas is slow to import

    form = ImportForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        asked = form.cleaned_data
        try:
            with on_disk(asked["verdicts"]) as table, on_disk(asked["documents"]) as documents:
                sides = asked["accept"], asked["neither"]
                study = import_verdicts(table, documents, *sides, asked["slug"], admin=signed_in(request))
        except KeyjuryError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "The verdicts are imported, as a closed study.")
            return redirect("results", study.slug)
    return render(request, "operators/outside_verdicts.html", {"form": form})


urlpatterns = [path("studies/new/verdicts/", from_verdicts, name="study-from-verdicts")]
