"""The export page, for a study's admins."""

from collections.abc import Iterator

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods

from studyapp.access import Visitor, study_for_admin
from studyapp.exchange.forms import ExportForm
from studyapp.exchange.options import Options
from studyapp.feedback import refusal_shown
from studyapp.models import Study


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    from studyapp.exchange.exporting import preview

    study = study_for_admin(request.user, slug)
    if request.method != "POST":
        context = {"study": study, "form": ExportForm(), "preview": preview(study)}
        return render(request, "exchange/export.html", context)
    with refusal_shown(request):
        return download(study, ExportForm(request.POST).options, request.user, "as_benchmark" in request.POST)
    return redirect("export", slug)


def download(study: Study, options: Options, user: Visitor, as_benchmark: bool) -> StreamingHttpResponse:
    from studyapp.exchange.exporting import export_benchmark, export_study

    name = f"{study.slug}-simulated" if study.simulated else study.slug
    if as_benchmark:
        return _attachment(export_benchmark(study, options, user), f"{name}.jsonl", "application/jsonl")
    return _attachment(export_study(study, options, user), f"{name}.zip", "application/zip")


def _attachment(content: Iterator[bytes], name: str, kind: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(content, content_type=kind, headers=headers)
