"""The export page, for a study's admins."""

from collections.abc import Iterator

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from studyapp.core.access import Visitor, study_for_admin
from studyapp.lifecycle.export_options import Options
from studyapp.models import Study
from studyapp.web.flash_messages import refusal_shown


class ExportForm(forms.Form):
    """The fields of `Options`."""

    include_unsubmitted = forms.BooleanField(
        label="Unsubmitted reviews", required=False, help_text="Their verdicts are marked as not counted."
    )
    with_text = forms.BooleanField(
        label="Texts",
        required=False,
        help_text="Documents’ titles and texts, judges’ comments and written answers, and reasons for "
        "exclusion. Papers may be unpublished, and may identify their authors.",
    )
    with_names = forms.BooleanField(
        label="Names",
        required=False,
        help_text="Judges’ user names and crowd ids, and documents’ file names.",
    )

    @property
    def options(self) -> Options:
        self.full_clean()
        return Options(**self.cleaned_data)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    from studyapp.lifecycle.exporting import preview

    study = study_for_admin(request.user, slug)
    if request.method != "POST":
        context = {"study": study, "form": ExportForm(), "preview": preview(study)}
        return render(request, "admins/export.html", context)
    with refusal_shown(request):
        return download(study, ExportForm(request.POST).options, request.user, "as_benchmark" in request.POST)
    return redirect("export", slug)


def download(study: Study, options: Options, user: Visitor, as_benchmark: bool) -> StreamingHttpResponse:
    from studyapp.lifecycle.exporting import export_benchmark, export_study

    name = f"{study.slug}-simulated" if study.simulated else study.slug
    if as_benchmark:
        return _attachment(export_benchmark(study, options, user), f"{name}.jsonl", "application/jsonl")
    return _attachment(export_study(study, options, user), f"{name}.zip", "application/zip")


def _attachment(content: Iterator[bytes], name: str, kind: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(content, content_type=kind, headers=headers)


urlpatterns = [path("studies/<slug:slug>/export/", export, name="export")]
