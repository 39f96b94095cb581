"""Where invitation links and crowd links lead."""

from functools import partial

from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from studyapp.accounts.users import save_new_user
from studyapp.core.access import participant_in, signed_in
from studyapp.models import Invitation, Participant, Role
from studyapp.pages.visitors.forms import ConsentForm, SignUpForm
from studyapp.pages.visitors.joining import consent_page, terms_page
from studyapp.studies import crowd, invitations, membership
from studyapp.studies.exclusions import require_not_excluded
from studyapp.studies.terms import current_terms
from studyapp.web.flash_messages import refusal_shown
from studyapp.web.rate_limits import rate_limited


@rate_limited("sign-up")
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(Invitation, token=token, crowd=False)
    if invitations.adds_nothing(link, participant_in(request.user, link.study)):
        return redirect(link.study)
    with refusal_shown(request):
        invitations.require_room(link)
        if link.role == Role.JUDGE:
            return consent_page(request, link.study, partial(invitations.accept_and_consent, link))
        return _join_the_staff(request, link)
    return redirect(link.study)


def _join_the_staff(request: HttpRequest, link: Invitation) -> HttpResponse:
    """Researchers and admins give a judge's consent only if they later want to judge."""
    posted = request.POST if request.method == "POST" else None
    form = None if request.user.is_authenticated else SignUpForm(posted)
    if posted is None or (form and not form.is_valid()):
        return render(request, "visitors/staff.html", {"study": link.study, "link": link, "form": form})
    user = form.save(commit=False) if form else signed_in(request)
    with transaction.atomic():
        invitations.accept(link, save_new_user(user) if form else user)
    if form:
        login(request, user)
    return redirect("results", link.study.slug)


@rate_limited("sign-up")
def crowd_link(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(Invitation, token=token, crowd=True)
    crowd_id = (request.GET.get("participant") or request.GET.get("PROLIFIC_PID", "")).strip()
    if not crowd.PARTICIPANT_ID.match(crowd_id):
        context = {"study": link.study, "mistyped": "participant" in request.GET}
        return render(request, "visitors/participant_id.html", context)
    if link.study.preview_of_id:
        return _preview(request, link, crowd_id)
    known = crowd.known_participant(link, crowd_id)
    with refusal_shown(request):
        return _return(request, link, known) if known else _first_visit(request, link, crowd_id)
    return redirect(link.study)


def _first_visit(request: HttpRequest, link: Invitation, crowd_id: str) -> HttpResponse:
    invitations.require_room(link)
    require_not_excluded(link.study, crowd_id=crowd_id)
    terms = current_terms(link.study)
    consent = ConsentForm(request.POST if request.method == "POST" else None, version=terms.version)
    if not consent.is_valid():
        return terms_page(request, terms, consent=consent, crowd_id=crowd_id)
    login(request, crowd.enrol(link, crowd_id, consent.cleaned_data["allows_training"], terms.version))
    return redirect(link.study)


def _preview(request: HttpRequest, link: Invitation, crowd_id: str) -> HttpResponse:
    """The same pages, but the admin stays signed in as who they are."""
    judge, terms = participant_in(request.user, link.study), current_terms(link.study)
    if judge is None:
        raise PermissionDenied(
            "This link is part of a preview, and works only for the admin who started that."
        )
    consent = ConsentForm(request.POST if request.method == "POST" else None, version=terms.version)
    if not consent.is_valid():
        return terms_page(request, terms, consent=consent, crowd_id=crowd_id)
    membership.join(link.study, signed_in(request), consent.cleaned_data["allows_training"])
    return redirect(link.study)


def _return(request: HttpRequest, link: Invitation, judge: Participant) -> HttpResponse:
    if judge == participant_in(request.user, link.study):
        return redirect(link.study)
    invitations.require_valid(link)
    if request.method != "POST":
        return render(request, "visitors/resume.html", {"study": link.study, "crowd_id": judge.crowd_id})
    login(request, crowd.resume(link, judge))
    return redirect(link.study)


urlpatterns = [
    path("invitation/<slug:token>/", invitation, name="invitation"),
    path("crowd/<slug:token>/", crowd_link, name="crowd-link"),
]
