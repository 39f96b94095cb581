"""Pages for those who run the installation."""

import shutil

from django.conf import settings
from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from studyapp.core.access import site_admin_required
from studyapp.core.models import AuditEntry, Heartbeat
from studyapp.jobs.states import job_models, retry, rows
from studyapp.models.jobs import Job
from studyapp.operations import status
from studyapp.web.paging import page_of

ENTRIES_A_PAGE = 100


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Heartbeat.objects.exists()
    except Error:
        return JsonResponse({"status": "the database does not answer"}, status=503)
    return JsonResponse({"status": "ok"})


@require_safe
@site_admin_required
def overview(request: HttpRequest) -> HttpResponse:
    workers = list(status.workers())
    context = {
        "queues": status.queues(),
        "failures": status.latest_failures(),
        "workers": workers,
        "living_workers": sum(worker.alive for worker in workers),  # type: ignore[attr-defined]
        "database": connection.display_name,
        "free_bytes": shutil.disk_usage(settings.DATA_DIR).free,
    }
    return render(request, "operators/overview.html", context)


@require_POST
@site_admin_required
def retry_job(request: HttpRequest, model: str, key: str) -> HttpResponse:
    retry(_failed_job_or_404(model, key), status=Job.Status.FAILED)
    messages.success(request, "The job is back in the queue.")
    return redirect("operations")


def _failed_job_or_404(label: str, key: str) -> Job:
    try:
        model = {model._meta.label_lower: model for model in job_models()}[label]
        return get_object_or_404(rows(model), pk=key, status=Job.Status.FAILED)
    except (KeyError, ValueError, ValidationError):
        raise Http404 from None


@require_safe
@site_admin_required
def audit_log(request: HttpRequest) -> HttpResponse:
    context = {
        "page": page_of(request, AuditEntry.objects.all(), ENTRIES_A_PAGE),
        "admin_changes": LogEntry.objects.select_related("user", "content_type")[:ENTRIES_A_PAGE],
    }
    return render(request, "operators/audit_log.html", context)


urlpatterns = [
    path("healthz", health, name="health"),
    path("operations/", overview, name="operations"),
    path("operations/jobs/<str:model>/<slug:key>/retry/", retry_job, name="retry-job"),
    path("operations/audit/", audit_log, name="audit-log"),
]
