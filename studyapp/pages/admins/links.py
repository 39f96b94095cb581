"""Making and revoking invitation links and crowd links."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path
from django.views.decorators.http import require_POST

from studyapp.core.access import signed_in, study_for_admin
from studyapp.core.refusals import Refused
from studyapp.models import Role
from studyapp.studies import invitations
from studyapp.web.flash_messages import refusal_shown

CROWD = "crowd"
MAX_USES = 1_000_000


class InvitationForm(forms.Form):
    kind = forms.ChoiceField(
        choices=[
            (Role.JUDGE.value, "Judges"),
            (CROWD, "A crowd platform"),
            (Role.RESEARCHER.value, "A researcher"),
            (Role.ADMIN.value, "An admin"),
        ],
    )
    max_uses = forms.IntegerField(required=False, min_value=1, max_value=MAX_USES)
    label = forms.CharField(required=False, max_length=100)
    operation = forms.CharField(required=False)


@login_required
@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    study, form = study_for_admin(request.user, slug), InvitationForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise Refused(
                "Choose whom the link is for. Its uses are a whole number from 1 up, or left empty."
            )
        asked = dict(form.cleaned_data)
        kind = asked.pop("kind")
        role = Role.JUDGE if kind == CROWD else kind
        invitations.invite(signed_in(request), study, role, crowd=kind == CROWD, **asked)
        messages.success(request, "The link is made. Copy it from the list of links.")
    return redirect("study-people", slug)


@login_required
@require_POST
def revoke(request: HttpRequest, slug: str, invitation_id: int) -> HttpResponse:
    link = get_object_or_404(study_for_admin(request.user, slug).invitations, pk=invitation_id)
    invitations.revoke(signed_in(request), link)
    messages.success(request, "The link is revoked. Those who joined through it keep their places.")
    return redirect("study-people", slug)


urlpatterns = [
    path("studies/<slug:slug>/links/", invite, name="study-invite"),
    path("studies/<slug:slug>/links/<int:invitation_id>/revoke/", revoke, name="study-revoke"),
]
