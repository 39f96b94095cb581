"""An admin's Extractors tab: adding one at any time, after seeing what it costs."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from analysis.wording import counted
from extractor.errors import KeyjuryError
from studyapp.core.access import signed_in, study_for_admin
from studyapp.core.artifacts import discard_unused
from studyapp.jobs.states import retry_all
from studyapp.lifecycle import adding
from studyapp.models import ExtractorConfig, Job
from studyapp.pages.admins.extractors_form import AdditionForm
from studyapp.reviews.rounds import reviews_needed
from studyapp.web.flash_messages import refusal_shown


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def extractors(request: HttpRequest, slug: str) -> HttpResponse:
    study, admin = study_for_admin(request.user, slug), signed_in(request)
    form = AdditionForm(
        *((request.POST, request.FILES) if request.method == "POST" else ()), study=study, user=admin
    )
    if form.is_valid():
        try:
            for config in form.configs():
                adding.nominate(study, config, admin)
            return redirect("study-extractors", slug)
        except KeyjuryError as error:
            discard_unused(form.uploaded)
            form.add_error(None, str(error))
    lists = adding.added_lists(study)
    context = {
        "study": study,
        "form": form,
        # Read first: without it, the page stops refreshing.
        "pending": lists.filter(status__in=Job.PENDING).exists(),
        "names": adding.extractor_names(study),
        "extractors": study.extractors.annotate(
            waiting=Count("added_lists", filter=Q(added_lists__status__in=Job.PENDING)),
            failed=Count("added_lists", filter=Q(added_lists__status=Job.Status.FAILED)),
        ).order_by("pk"),
        "candidates": [(config, adding.cost_of(config, study)) for config in study.candidates.all()],
        "failure": lists.filter(status=Job.Status.FAILED).defer("proposal").first(),
        "consequences": adding.CONSEQUENCES,
        "needed": reviews_needed(study),
    }
    return render(request, "admins/extractors.html", context)


@login_required
@require_POST
def decide(request: HttpRequest, slug: str, config_id: int) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    config = get_object_or_404(ExtractorConfig, Q(study=study) | Q(candidate_for=study), pk=config_id)
    with refusal_shown(request):
        if "discard" in request.POST:
            adding.discard(study, config)
            messages.success(request, f"“{config.name}” is discarded.")
        else:
            adding.confirm(study, config, signed_in(request), request.POST.get("seen"))
            messages.success(request, f"“{config.name}” is added.")
    return redirect("study-extractors", slug)


@login_required
@require_POST
def retry(request: HttpRequest, slug: str) -> HttpResponse:
    failed = adding.added_lists(study_for_admin(request.user, slug)).filter(status=Job.Status.FAILED)
    messages.success(request, f"Queued {counted(retry_all(failed), 'list')} again.")
    return redirect("study-extractors", slug)


urlpatterns = [
    path("studies/<slug:slug>/extractors/", extractors, name="study-extractors"),
    path("studies/<slug:slug>/extractors/<int:config_id>/", decide, name="study-candidate"),
    path("studies/<slug:slug>/extractors/retry/", retry, name="study-extractors-retry"),
]
