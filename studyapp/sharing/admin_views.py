"""An admin's Documents tab."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from studyapp.access import signed_in, study_for_admin
from studyapp.feedback import refusal_shown
from studyapp.models import Document, Study
from studyapp.sharing import overview
from studyapp.sharing.documents import remove_shared, retry_failed
from studyapp.sharing.forms import DatasetForm, FilesForm
from studyapp.sharing.sources import Batch, on_disk
from studyapp.studies.editing import is_frozen

DOCUMENTS_A_PAGE = 50
REFUSALS_SHOWN = 10


@login_required
def documents(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, study_for_admin(request.user, slug))


@login_required
@require_POST
def share_files(request: HttpRequest, slug: str) -> HttpResponse:
    study, form = study_for_admin(request.user, slug), FilesForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, study, files_form=form)
    batch = Batch(study, signed_in(request))
    for upload in form.cleaned_data["documents"]:
        with on_disk(upload) as path:
            batch.add_files(path)
    return _reported(request, batch)


@login_required
@require_POST
def share_dataset(request: HttpRequest, slug: str) -> HttpResponse:
    study, form = study_for_admin(request.user, slug), DatasetForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, study, dataset_form=form)
    batch, asked = Batch(study, signed_in(request)), form.cleaned_data
    with refusal_shown(request), on_disk(asked["dataset"]) as path:
        batch.add_dataset(path, asked["limit"], asked["gold"])
        return _reported(request, batch)
    return redirect("study-documents", slug)


@login_required
@require_POST
def retry(request: HttpRequest, slug: str, document_id: UUID | None = None) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    count = retry_failed(study, _document(study, document_id) if document_id else None)
    messages.success(request, f"Queued {count} document{'s' * (count != 1)} again.")
    return redirect("study-documents", slug)


@login_required
@require_POST
def remove(request: HttpRequest, slug: str, document_id: UUID) -> HttpResponse:
    document = _document(study_for_admin(request.user, slug), document_id)
    with refusal_shown(request):
        remove_shared(signed_in(request), document)
        messages.success(request, "The document is removed.")
    return redirect("study-documents", slug)


def _document(study: Study, document_id: UUID) -> Document:
    return get_object_or_404(overview.listed_documents(study), pk=document_id)


def _page(request: HttpRequest, study: Study, **forms: FilesForm | DatasetForm) -> HttpResponse:
    listed, only_failed = overview.listed_documents(study), "failed" in request.GET
    shown = listed.filter(status=Document.Status.FAILED) if only_failed else listed
    page = Paginator(shown, DOCUMENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "study": study,
        "page": page,
        "only_failed": only_failed,
        "rows": overview.rows_of(study, page),
        "totals": overview.totals_of(study),
        "frozen": is_frozen(study),
        "files_form": FilesForm(),
        "dataset_form": DatasetForm(),
    }
    return render(request, "sharing/documents.html", context | forms)


def _reported(request: HttpRequest, batch: Batch) -> HttpResponse:
    messages.add_message(request, messages.WARNING if batch.refusals else messages.SUCCESS, batch.summary)
    for refusal in batch.refusals[:REFUSALS_SHOWN]:
        messages.error(request, refusal)
    if unshown := batch.refusals[REFUSALS_SHOWN:]:
        messages.error(request, f"And {len(unshown)} more could not be added.")
    return redirect("study-documents", batch.study.slug)
