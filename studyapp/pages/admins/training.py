"""The training page, for a study's admins."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from analysis.training import minimums
from studyapp.core import audit
from studyapp.core.access import signed_in, study_for_admin
from studyapp.models import ArtifactContent
from studyapp.training.starting import has_english, material, start_training
from studyapp.web.flash_messages import refusal_shown


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def training(request: HttpRequest, slug: str) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    if request.method == "POST":
        with refusal_shown(request):
            start_training(study, signed_in(request), request.POST.get("seen"))
        return redirect("training", slug)
    trainings = list(study.trainings.select_related("artifact"))
    context = {
        "study": study,
        "material": material(study),
        "has_english": has_english(study),
        "minimums": minimums,
        "trainings": trainings,
        "pending": any(each.is_pending for each in trainings),
    }
    return render(request, "admins/training.html", context)


@require_safe
@login_required
def download(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    finished = get_object_or_404(study.trainings, pk=number, artifact__isnull=False)
    audit.record(request.user, "trained model downloaded", study, model=finished.model_name)
    content = ArtifactContent.objects.get(pk=finished.artifact_id)
    headers = {"Content-Disposition": content_disposition_header(True, f"{finished.model_name}.zip")}
    return HttpResponse(bytes(content.data), content_type="application/zip", headers=headers)


urlpatterns = [
    path("studies/<slug:slug>/training/", training, name="training"),
    path("studies/<slug:slug>/training/<int:number>/model.zip", download, name="trained-model"),
]
