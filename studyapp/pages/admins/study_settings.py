"""An admin's pages for creating, changing, opening and closing a study."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from extractor.errors import KeyjuryError
from studyapp.core import audit
from studyapp.core.access import signed_in, site_admin_required, study_for_admin
from studyapp.core.refusals import Refused
from studyapp.lifecycle import protocol_file
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.study_form import StudyForm
from studyapp.models import Study
from studyapp.pages.admins.extractors_form import ExtractorsForm
from studyapp.web.flash_messages import refusal_shown


@site_admin_required
def create(request: HttpRequest) -> HttpResponse:
    return _edit(request, Study(), "admins/create.html")


@login_required
def manage(request: HttpRequest, slug: str) -> HttpResponse:
    return _edit(request, study_for_admin(request.user, slug), "admins/settings.html")


@login_required
@require_POST
def open_or_close(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    study.is_open = "open" in request.POST
    study.save(update_fields=["is_open"])
    audit.record(request.user, "study opened" if study.is_open else "study closed", study)
    messages.success(request, "The study is open." if study.is_open else "The study is closed.")
    return redirect("study-manage", slug)


@login_required
def download_protocol(request: HttpRequest, slug: str) -> HttpResponse:
    toml = protocol_file.to_toml(study_for_admin(request.user, slug))
    disposition = content_disposition_header(True, f"{slug}.toml")
    return HttpResponse(
        toml, content_type="application/toml; charset=utf-8", headers={"Content-Disposition": disposition}
    )


@site_admin_required
@require_POST
def create_from_protocol(request: HttpRequest) -> HttpResponse:
    with refusal_shown(request):
        if "protocol" not in request.FILES:
            raise Refused("Choose a protocol file.")
        data = request.FILES.getlist("protocol")[0].read(protocol_file.MAX_BYTES + 1)
        study = protocol_file.create_from_toml(data, signed_in(request), request.POST.get("slug", "").strip())
        return _saved(request, study)
    return redirect("study-create")


def _edit(request: HttpRequest, study: Study, template: str) -> HttpResponse:
    posted = (request.POST, request.FILES) if request.method == "POST" else ()
    stored = Study.objects.filter(pk=study.pk).first()  # the form changes `study`, even if it then refuses
    form = StudyForm(*posted, instance=study)
    choice = ExtractorsForm(*posted, study=study, user=signed_in(request), frozen=form.frozen)
    if form.is_valid() and choice.is_valid():
        try:
            with transaction.atomic():
                return _saved(request, save_study(study, choice.configs()))
        except KeyjuryError as error:
            form.add_error(None, str(error))
    context = {
        "study": stored,
        "form": form,
        "choice": choice,
        "address": stored and request.build_absolute_uri(stored.get_absolute_url()),
    }
    return render(request, template, context)


def _saved(request: HttpRequest, study: Study) -> HttpResponse:
    audit.record(request.user, "study saved", study)
    messages.success(request, "The study is saved.")
    return redirect("study-manage", study.slug)


urlpatterns = [
    path("studies/new/", create, name="study-create"),
    path("studies/from-protocol/", create_from_protocol, name="study-from-protocol"),
    path("studies/<slug:slug>/settings/", manage, name="study-manage"),
    path("studies/<slug:slug>/settings/state/", open_or_close, name="study-state"),
    path("studies/<slug:slug>/settings/protocol.toml", download_protocol, name="study-protocol"),
]
