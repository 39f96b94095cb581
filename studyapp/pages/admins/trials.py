"""Trying a study out and starting over: a preview, the end of a pilot, and a copy."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from analysis.wording import counted
from extractor.readers.cleaning import clean_text
from studyapp.core.access import signed_in, site_admin_required, study_for_admin
from studyapp.lifecycle import pilots, previews
from studyapp.lifecycle.copying import copy_study
from studyapp.web.flash_messages import refusal_shown


@login_required
@require_POST
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    study, operation = study_for_admin(request.user, slug), request.POST.get("operation", "")
    with refusal_shown(request):
        trial = previews.start_preview(study, signed_in(request), "crowd" in request.POST, operation)
        if link := trial.invitations.first():
            return redirect(reverse("crowd-link", args=[link.token], query={"PROLIFIC_PID": "preview"}))
        return redirect(trial)
    return redirect("study-manage", slug)


@login_required
@require_POST
def end_preview(request: HttpRequest, slug: str) -> HttpResponse:
    previews.end_preview(study_for_admin(request.user, slug), signed_in(request))
    messages.success(request, "The preview is over, and nothing of it is kept.")
    return redirect("study-manage", slug)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def end_pilot(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    with refusal_shown(request):
        if request.method != "POST":
            state = pilots.pilot_state(study)
            context = {"study": study, "verdicts": pilots.require_endable(study), "state": state}
            return render(request, "admins/end_pilot.html", context)
        verdicts = counted(pilots.end_pilot(study, signed_in(request), request.POST.get("seen")), "verdict")
        messages.success(
            request, f"The pilot is over, with {verdicts} set aside. The settings are open again."
        )
    return redirect("study-manage", slug)


@site_admin_required
@require_POST
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    with refusal_shown(request):
        slug = copy_study(study, signed_in(request), clean_text(request.POST.get("slug", "")).strip()).slug
        messages.success(request, "This is the copy. It has no judges yet, and its settings are open.")
    return redirect("study-manage", slug)


urlpatterns = [
    path("studies/<slug:slug>/settings/preview/", preview, name="study-preview"),
    path("studies/<slug:slug>/settings/preview/end/", end_preview, name="study-end-preview"),
    path("studies/<slug:slug>/settings/pilot/", end_pilot, name="study-end-pilot"),
    path("studies/<slug:slug>/settings/copy/", copy, name="study-copy"),
]
