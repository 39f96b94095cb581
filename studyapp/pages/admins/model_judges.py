"""An admin's Model judge tab: what a language model would be asked, and starting and stopping it."""

import os
from contextlib import suppress
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from extractor.errors import KeyjuryError
from studyapp.core.access import signed_in, study_for_admin
from studyapp.lifecycle.model_judges import starting
from studyapp.lifecycle.model_judges.planning import SITE_MODEL, Plan, plan_for
from studyapp.models import ModelFailure, ModelJudge
from studyapp.web.flash_messages import refusal_shown

FAILURES_SHOWN = 20


class Card(NamedTuple):
    judge: ModelJudge
    verdicts: int
    failed: int
    failures: list[ModelFailure]
    rest: Plan | None  # None: this admin cannot have it go on now


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def model_judges(request: HttpRequest, slug: str) -> HttpResponse:
    """A POST only shows the plan. In an address, a spec with a key in it by mistake would be logged."""
    study, admin = study_for_admin(request.user, slug), signed_in(request)
    judges = list(study.model_judges.all())
    context: dict[str, object] = {
        "study": study,
        "cards": [_card(judge, admin) for judge in judges],
        "pending": any(judge.is_pending for judge in judges),
        "site_model": os.environ.get("KEYJURY_LLM_URL") and os.environ.get("KEYJURY_LLM_MODEL"),
        "spec": request.POST.get("model", ""),
    }
    if request.method == "POST":
        try:
            context["plan"] = plan_for(study, _spec(request), admin)
        except KeyjuryError as error:
            context["error"] = str(error)
    return render(request, "admins/model_judges.html", context)


@login_required
@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    study, admin = study_for_admin(request.user, slug), signed_in(request)
    with refusal_shown(request):
        starting.start(plan_for(study, _spec(request), admin), admin, request.POST.get("seen"))
    return redirect("study-model-judges", slug)


@login_required
@require_POST
def stop(request: HttpRequest, slug: str, judge_id: int) -> HttpResponse:
    judge = get_object_or_404(study_for_admin(request.user, slug).model_judges, pk=judge_id)
    with refusal_shown(request):
        starting.stop(judge, signed_in(request), request.POST.get("seen"))
        messages.success(request, f"{judge.name} is stopped. Its verdicts so far stay.")
    return redirect("study-model-judges", slug)


def _spec(request: HttpRequest) -> str:
    return request.POST.get("model", "").strip() or SITE_MODEL


def _card(judge: ModelJudge, admin: User) -> Card:
    failures = judge.failures.select_related("document").defer("document__blocks").order_by("-pk")
    shown = list(failures[:FAILURES_SHOWN])
    return Card(judge, judge.verdicts.count(), failures.count(), shown, _rest(judge, admin))


def _rest(judge: ModelJudge, admin: User) -> Plan | None:
    if judge.spec and not judge.is_pending:
        with suppress(KeyjuryError):
            plan = plan_for(judge.study, judge.spec, admin)
            return plan if plan.judge == judge else None
    return None


urlpatterns = [
    path("studies/<slug:slug>/model-judge/", model_judges, name="study-model-judges"),
    path("studies/<slug:slug>/model-judge/start/", start, name="study-model-judge-start"),
    path("studies/<slug:slug>/model-judge/<int:judge_id>/stop/", stop, name="study-model-judge-stop"),
]
