"""An admin's pages for creating, changing, opening and closing a study."""

from collections.abc import Sequence
from copy import copy

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from analysis.wording import listed
from extractor.errors import KeyjuryError
from studyapp.core import audit, stale
from studyapp.core.access import signed_in, site_admin_required, study_for_admin
from studyapp.core.artifacts import discard_unused
from studyapp.core.refusals import Refused, Stale
from studyapp.lifecycle import protocol_file
from studyapp.lifecycle.drafts import free_slug
from studyapp.lifecycle.editing import FROZEN, save_study, state_of
from studyapp.lifecycle.study_form import StudyForm
from studyapp.models import Study
from studyapp.pages.admins.extractors_form import ExtractorsForm
from studyapp.pages.admins.settings_merge import Merge, shown_settings
from studyapp.studies.background import respellings
from studyapp.studies.extractors import default_config
from studyapp.studies.languages import fetch_taggers
from studyapp.studies.membership import set_open
from studyapp.studies.outcomes import at_work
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
    with refusal_shown(request):
        set_open(signed_in(request), study, "open" in request.POST)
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


def _edit(request: HttpRequest, study: Study, template: str, tries: int = 3) -> HttpResponse:
    """Models and files are opened outside the transaction, which then checks that the study is as it was."""
    seen = stale.fingerprint(state_of(study)) if study.pk else None
    today = StudyForm(instance=study)
    merge = Merge(today, request.POST) if request.method == "POST" and study.pk else None
    posted = (merge.data if merge else request.POST, request.FILES) if request.method == "POST" else ()
    form = StudyForm(*posted, instance=copy(study))  # it changes its instance, even if it then refuses
    choice = ExtractorsForm(*posted, study=study, user=signed_in(request), frozen=form.frozen)
    too_late = choice.too_late + (merge.too_late if merge else [])
    for name, theirs in merge.conflicts.items() if merge else ():
        form.add_error(name, f"Somebody else has saved “{theirs}” here meanwhile. Save again to replace it.")
    if form.is_valid() and choice.is_valid():
        try:
            configs = choice.configs() or ([] if study.pk else [default_config(form.instance.languages)])
            save_study(form.instance, configs, seen)
        except KeyjuryError as error:
            discard_unused(choice.uploaded)
            if isinstance(error, Stale) and tries > 1:
                return _edit(request, study_for_admin(request.user, study.slug), template, tries - 1)
            form.add_error(None, str(error))
        else:
            _tell_of_answers(request, study, form.instance)
            return _saved(request, form.instance, too_late, had=study.languages)
    _tell_of(request, too_late)
    context = {
        "study": study if study.pk else None,
        "form": form,
        "choice": choice,
        "shown": shown_settings(today),
        "frozen_notice": FROZEN,
        "at_work": study.pk and at_work(study).count(),
        "copy_slug": study.pk and free_slug(study.slug),
        "address": study.pk and request.build_absolute_uri(study.get_absolute_url()),
    }
    return render(request, template, context)


def _saved(
    request: HttpRequest, study: Study, too_late: Sequence[str] = (), had: Sequence[str] = ()
) -> HttpResponse:
    audit.record(request.user, "study saved", study)
    if too_late:
        _tell_of(request, too_late, "Any other change of yours is applied.")
    else:
        messages.success(request, "The study is saved.")
    for failure in fetch_taggers(study, had):
        messages.warning(request, failure)
    return redirect("study-manage", study.slug)


def _tell_of(request: HttpRequest, too_late: Sequence[str], rest: str = "") -> None:
    if too_late:
        messages.error(request, f"Not applied: {listed(too_late)}. {FROZEN} {rest}")


def _tell_of_answers(request: HttpRequest, before: Study, after: Study) -> None:
    old, new = ([question["text"] for question in study.questions] for study in (before, after))
    if old != new and after.participants.filter(background__isnull=False).exists():
        respelled = respellings(old, new)
        for text in sorted(set(old) - set(new)):
            fate = (
                f"now count for “{respelled[text]}”" if text in respelled else "are kept under that wording"
            )
            messages.info(request, f"The answers to “{text}” {fate}.")


urlpatterns = [
    path("studies/new/", create, name="study-create"),
    path("studies/from-protocol/", create_from_protocol, name="study-from-protocol"),
    path("studies/<slug:slug>/settings/", manage, name="study-manage"),
    path("studies/<slug:slug>/settings/state/", open_or_close, name="study-state"),
    path("studies/<slug:slug>/settings/protocol.toml", download_protocol, name="study-protocol"),
]
