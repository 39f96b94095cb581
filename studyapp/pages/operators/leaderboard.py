"""Where a site admin adds datasets, runs models, uploads predictions and publishes."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from studyapp.core.access import site_admin_required
from studyapp.leaderboard import editing
from studyapp.leaderboard.models import Benchmark, Entry
from studyapp.pages.operators.leaderboard_forms import BenchmarkForm, ModelsForm, PredictionsForm
from studyapp.pages.removal import ask_before_removing
from studyapp.pages.researchers.leaderboard import index_page
from studyapp.web.flash_messages import refusal_shown


@site_admin_required
@require_POST
def add(request: HttpRequest) -> HttpResponse:
    form = BenchmarkForm(request.POST, request.FILES)
    if form.is_valid():
        with refusal_shown(request):
            return redirect(
                "benchmark-manage", editing.add_benchmark(_admin(request), **form.cleaned_data).pk
            )
    return index_page(request, form)


@site_admin_required
@require_safe
def manage(request: HttpRequest, pk: int) -> HttpResponse:
    return _manage_page(request, get_object_or_404(Benchmark, pk=pk))


@site_admin_required
@require_POST
def run(request: HttpRequest, pk: int) -> HttpResponse:
    benchmark, form = get_object_or_404(Benchmark, pk=pk), ModelsForm(request.POST)
    if not form.is_valid():
        return _manage_page(request, benchmark, models_form=form)
    for spec in form.specs():
        with refusal_shown(request):
            editing.add_model(_admin(request), benchmark, spec)
    for artifact in form.cleaned_data.get("trained", []):
        with refusal_shown(request):
            editing.add_trained_model(_admin(request), benchmark, artifact)
    return redirect("benchmark-manage", pk)


@site_admin_required
@require_POST
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    benchmark, form = get_object_or_404(Benchmark, pk=pk), PredictionsForm(request.POST, request.FILES)
    if not form.is_valid():
        return _manage_page(request, benchmark, predictions_form=form)
    with refusal_shown(request):
        editing.add_predictions(_admin(request), benchmark, **form.cleaned_data)
    return redirect("benchmark-manage", pk)


@site_admin_required
@require_POST
def publish(request: HttpRequest, pk: int) -> HttpResponse:
    is_public = request.POST.get("public") == "yes"
    editing.set_public(_admin(request), get_object_or_404(Benchmark, pk=pk), is_public)
    messages.success(
        request, "Anyone can read these results now." if is_public else "These results are private."
    )
    return redirect("benchmark-manage", pk)


@site_admin_required
@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    benchmark = get_object_or_404(Benchmark, pk=pk)
    with refusal_shown(request):
        editing.remove(_admin(request), benchmark, request.POST.get("seen"))
        messages.success(request, "The dataset and its results are removed.")
        return redirect("leaderboard")
    return redirect("benchmark-manage", pk)


@site_admin_required
@require_http_methods(["GET", "HEAD", "POST"])
def change_entry(request: HttpRequest, pk: int, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(Entry, benchmark=pk, pk=entry_id)
    if request.method != "POST":
        loss = "Its predictions and scores are deleted."
        return ask_before_removing(request, entry.name, loss, reverse("benchmark-manage", args=[pk]))
    match request.POST.get("action"):
        case "stop":
            editing.stop(entry)
        case "resume":
            editing.resume(entry)
        case "remove":
            editing.remove(_admin(request), entry)
    return redirect("benchmark-manage", pk)


def _admin(request: HttpRequest) -> User:
    return cast(User, request.user)


def _manage_page(request: HttpRequest, benchmark: Benchmark, **forms: Form) -> HttpResponse:
    entries = list(benchmark.entries.all())
    context = {
        "benchmark": benchmark,
        "entries": entries,
        "entry_ids": [entry.pk for entry in entries],
        "pending": any(job.is_pending for job in [benchmark, *entries]),
        "models_form": ModelsForm(),
        "predictions_form": PredictionsForm(),
    }
    return render(request, "operators/leaderboard.html", context | forms)


urlpatterns = [
    path("leaderboard/add/", add, name="benchmark-add"),
    path("leaderboard/<int:pk>/manage/", manage, name="benchmark-manage"),
    path("leaderboard/<int:pk>/run/", run, name="benchmark-run"),
    path("leaderboard/<int:pk>/upload/", upload, name="benchmark-upload"),
    path("leaderboard/<int:pk>/publish/", publish, name="benchmark-publish"),
    path("leaderboard/<int:pk>/remove/", remove, name="benchmark-remove"),
    path("leaderboard/<int:pk>/entries/<int:entry_id>/", change_entry, name="benchmark-entry"),
]
