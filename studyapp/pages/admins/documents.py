"""An admin's Documents tab."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from analysis.wording import counted
from studyapp.core.access import signed_in, study_for_admin
from studyapp.core.refusals import Stale
from studyapp.core.sqlite import in_turns
from studyapp.documents import overview
from studyapp.documents.bulk_sharing import MAX_AT_ONCE, Batch, on_disk
from studyapp.documents.sharing import remove_shared, require_removable, retry_failed
from studyapp.lifecycle.editing import is_frozen
from studyapp.models import Document, Study
from studyapp.pages.fields import SeveralFilesField
from studyapp.pages.removal import ask_before_removing
from studyapp.web.flash_messages import refusal_shown
from studyapp.web.paging import page_of

DOCUMENTS_A_PAGE = 50
REFUSALS_SHOWN = 10


class FilesForm(forms.Form):
    documents = SeveralFilesField(
        label="Drop documents or a zip here, or choose them",
        error_messages={"required": "Choose the documents to share."},
    )


class DatasetForm(forms.Form):
    dataset = forms.FileField(
        help_text="CSV, Excel, JSON, or a zip of a dataset’s folder. Its test split is shared, with gold.",
        error_messages={"required": "Choose a dataset."},
    )
    limit = forms.IntegerField(
        label="Documents, at most",
        required=False,
        min_value=1,
        max_value=MAX_AT_ONCE,
        help_text="A random sample, the same each time. Leave it empty for all.",
    )
    gold = forms.CharField(
        label="Kind of gold", required=False, max_length=100, help_text="Leave it empty for the first listed."
    )


@login_required
def documents(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, study_for_admin(request.user, slug))


@login_required
@require_POST
def share_files(request: HttpRequest, slug: str) -> HttpResponse:
    study, form = study_for_admin(request.user, slug), FilesForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, study, files_form=form)
    with refusal_shown(request):
        batch = Batch(study, signed_in(request))
        for upload in in_turns(form.cleaned_data["documents"]):
            with on_disk(upload) as file:
                batch.add_files(file)
        return _reported(request, batch)
    return redirect("study-documents", slug)


@login_required
@require_POST
def share_dataset(request: HttpRequest, slug: str) -> HttpResponse:
    study, form = study_for_admin(request.user, slug), DatasetForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, study, dataset_form=form)
    asked = form.cleaned_data
    with refusal_shown(request), on_disk(asked["dataset"]) as file:
        batch = Batch(study, signed_in(request))
        batch.add_dataset(file, asked["limit"], asked["gold"])
        return _reported(request, batch)
    return redirect("study-documents", slug)


@login_required
@require_POST
def retry(request: HttpRequest, slug: str, document_id: UUID | None = None) -> HttpResponse:
    study = study_for_admin(request.user, slug)
    with refusal_shown(request):
        count = retry_failed(study, _document(study, document_id) if document_id else None)
        messages.success(request, f"Queued {counted(count, 'document')} again.")
    return redirect("study-documents", slug)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, slug: str, document_id: UUID) -> HttpResponse:
    """The list's button is for a document that nobody has in hand. Any other is asked about first."""
    document = _document(study_for_admin(request.user, slug), document_id)
    back = reverse("study-documents", args=[slug])
    with refusal_shown(request):
        if request.method == "POST":
            with suppress(Stale):
                remove_shared(signed_in(request), document, request.POST.get("seen"))
                messages.success(request, "The document is removed.")
                return redirect(back)
        require_removable(document)
        readers = document.assignments.count()
        loss = f"It is taken away from {counted(readers, 'judge')}, who may be reading it now."
        return ask_before_removing(
            request, document.name, loss if readers else "", back, readers, document.language
        )
    return redirect(back)


def _document(study: Study, document_id: UUID) -> Document:
    return get_object_or_404(overview.listed_documents(study), pk=document_id)


def _page(request: HttpRequest, study: Study, **forms: FilesForm | DatasetForm) -> HttpResponse:
    listed, only_failed = overview.listed_documents(study), "failed" in request.GET
    shown = listed.filter(status=Document.Status.FAILED) if only_failed else listed
    totals = overview.totals_of(study)  # before the rows: the page stops refreshing once none is pending
    page = page_of(request, shown, DOCUMENTS_A_PAGE)
    context = {
        "study": study,
        "page": page,
        "only_failed": only_failed,
        "rows": overview.rows_of(study, page),
        "totals": totals,
        "frozen": is_frozen(study),
        "files_form": FilesForm(),
        "dataset_form": DatasetForm(),
    }
    return render(request, "admins/documents.html", context | forms)


def _reported(request: HttpRequest, batch: Batch) -> HttpResponse:
    messages.add_message(request, messages.WARNING if batch.refusals else messages.SUCCESS, batch.summary)
    for refusal in batch.refusals[:REFUSALS_SHOWN]:
        messages.error(request, refusal)
    if unshown := batch.refusals[REFUSALS_SHOWN:]:
        messages.error(request, f"And {len(unshown)} more could not be added.")
    return redirect("study-documents", batch.study.slug)


urlpatterns = [
    path("studies/<slug:slug>/documents/", documents, name="study-documents"),
    path("studies/<slug:slug>/documents/files/", share_files, name="share-files"),
    path("studies/<slug:slug>/documents/dataset/", share_dataset, name="share-dataset"),
    path("studies/<slug:slug>/documents/retry/", retry, name="study-documents-retry"),
    path("studies/<slug:slug>/documents/<uuid:document_id>/retry/", retry, name="study-document-retry"),
    path("studies/<slug:slug>/documents/<uuid:document_id>/remove/", remove, name="study-document-remove"),
]
