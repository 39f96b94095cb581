"""The result pages, for a study's researchers and admins."""

from contextlib import suppress
from typing import TYPE_CHECKING
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from analysis.wording import counted
from studyapp.core import audit
from studyapp.core.access import study_for_researcher
from studyapp.models import Study
from studyapp.results.causes import mark_causes
from studyapp.results.filters import FilterForm, SliceForm
from studyapp.web.flash_messages import refusal_shown
from studyapp.web.safeguards import shows_charts

if TYPE_CHECKING:
    from studyapp.results.dashboards import Dashboard


@require_safe
@login_required
@shows_charts
def dashboard(request: HttpRequest, slug: str, page: str = "") -> HttpResponse:
    from analysis.study.sections import PAGES

    study = study_for_researcher(request.user, slug)
    if page and page not in [each.slug for each in PAGES[1:]]:  # the first has no address of its own
        raise Http404
    form = FilterForm(study, request.GET)
    context = _dashboard(study, form).page(page) | {"study": study, "form": form}
    return render(request, "researchers/dashboard.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def phrases(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for_researcher(request.user, slug)
    contested: dict[int, str] = {}
    if request.method == "POST":
        with refusal_shown(request):
            changed, contested = mark_causes(study, _by_item(request.POST), _by_item(request.POST, "seen-"))
            if contested:
                warning = f"Somebody else marked {counted(len(contested), 'phrase')} otherwise meanwhile."
                messages.warning(request, f"{warning} Your choice there is not saved: see the notes below.")
            if changed or not contested:
                messages.success(request, f"Saved the cause of {counted(changed, 'rejection')}.")
        if not contested:
            return redirect(request.get_full_path())
    form = SliceForm(study, request.GET)
    if not form.is_valid():
        raise BadRequest("This address names no bar of the study's charts.")
    dashboard = _filtered(request, study)
    context = dashboard.phrases(
        form.conditions, request.GET.get("page"), request.GET.get("from", ""), contested
    )
    return render(request, "researchers/phrases.html", context | {"study": study})


@require_safe
@login_required
def paper(request: HttpRequest, slug: str) -> HttpResponse:
    from analysis.study.paper import paper_zip

    study = study_for_researcher(request.user, slug)
    with refusal_shown(request):
        content = paper_zip(_filtered(request, study).selection)
        return _download(request, study, content, "paper.zip", "application/zip")
    return redirect("results", slug)


@require_safe
@login_required
def report(request: HttpRequest, slug: str) -> HttpResponse:
    from analysis.study.offline import study_report

    study = study_for_researcher(request.user, slug)
    with refusal_shown(request):
        content = study_report(_filtered(request, study).selection).html().encode()
        return _download(request, study, content, "report.html", "text/html; charset=utf-8")
    return redirect("results", slug)


def _dashboard(study: Study, form: FilterForm) -> "Dashboard":
    from studyapp.results.dashboards import Dashboard

    return Dashboard.of(study, form)


def _filtered(request: HttpRequest, study: Study) -> "Dashboard":
    form = FilterForm(study, request.GET)
    if not form.is_valid():
        raise BadRequest("The filters in this address are not valid.")
    return _dashboard(study, form)


def _by_item(data: QueryDict, prefix: str = "") -> dict[UUID, str]:
    """The form has fields for each phrase, named by one of its rejections."""
    values = {}
    for name, value in data.dict().items():
        with suppress(ValueError):
            if name.startswith(prefix):
                values[UUID(name.removeprefix(prefix))] = str(value)
    return values


def _download(request: HttpRequest, study: Study, content: bytes, name: str, kind: str) -> HttpResponse:
    audit.record(request.user, "results downloaded", study, file=name)
    disposition = content_disposition_header(True, f"{study.slug}-{name}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})


urlpatterns = [
    path("studies/<slug:slug>/results/", dashboard, name="results"),
    path("studies/<slug:slug>/results/phrases/", phrases, name="results-phrases"),
    path("studies/<slug:slug>/results/paper.zip", paper, name="results-paper"),
    path("studies/<slug:slug>/results/report.html", report, name="results-report"),
    path("studies/<slug:slug>/results/<slug:page>/", dashboard, name="results-page"),
]
