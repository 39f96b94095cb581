"""Scoring a predictions file on a study's verdicts. Nothing is stored."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from extractor.errors import KeyjuryError
from studyapp.core.access import role_in, study_for_researcher
from studyapp.documents.intake import content_of
from studyapp.models import Role, Study
from studyapp.studies.extractors import name_of_list, read_upload


class ScoreForm(forms.Form):
    predictions = forms.FileField(
        label="Predictions file",
        help_text="CSV, Excel or JSON with id and predictions; an id is a document’s own, or its file name.",
    )


@login_required
def score(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for_researcher(request.user, slug)
    form = ScoreForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    context = {"study": study, "form": form, "may_add": role_in(request.user, study) == Role.ADMIN}
    if form.is_valid():
        try:
            context["section"] = _section(study, *content_of(form.cleaned_data["predictions"]))
        except KeyjuryError as error:
            form.add_error(None, str(error))
    return render(request, "researchers/score.html", context)


def _section(study: Study, data: bytes, filename: str) -> str:
    from analysis.report import section_html  # pandas and plotly are slow to import
    from analysis.study.reuse import estimate_list
    from analysis.study.sections.reuse import estimate_section
    from analysis.study.selection import Selection
    from studyapp.results.frames import study_data

    predictions, selection = read_upload(data, filename), Selection(study_data(study))
    estimate = estimate_list(selection, predictions, name_of_list(filename) or filename)
    return section_html(estimate_section(selection, estimate), mark=selection.data.protocol.mark)


urlpatterns = [path("studies/<slug:slug>/results/score/", score, name="study-score")]
