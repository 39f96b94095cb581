"""A judge's documents: the list, and adding and removing one."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from analysis.wording import counted
from extractor.languages import ENGLISH
from studyapp.core.access import own_assignment_or_404, own_participant
from studyapp.documents import intake
from studyapp.documents.extraction import error_for_judge
from studyapp.models import Assignment, Origin, Participant
from studyapp.pages.judges.upload_forms import AuthorshipForm, UploadForm
from studyapp.pages.removal import ask_before_removing
from studyapp.reviews.judging import set_authorship
from studyapp.reviews.next_step import next_step
from studyapp.reviews.progress import progress_of, progress_of_each
from studyapp.studies.outcomes import is_at_work, is_cut_short
from studyapp.studies.sample_paper import sample_digest
from studyapp.studies.terms import current_terms
from studyapp.web.flash_messages import refusal_shown
from studyapp.web.rate_limits import rate_limited


def workspace(request: HttpRequest, judge: Participant, form: UploadForm | None = None) -> HttpResponse:
    step = next_step(judge)  # first, since it may add to a crowd participant's share
    has_other_work = is_cut_short(judge) or (is_at_work(judge) and judge.share)
    order = "created_at" if judge.share else "-created_at"
    reviews = judge.assignments.exclude(document__origin=Origin.PRACTICE).order_by(order)
    reviews = reviews.select_related("document").defer("document__blocks")
    later = judge.assignments.filter(document=OuterRef("document"), round__gt=OuterRef("round"))
    reviews = reviews.filter(~Exists(later))
    progress = progress_of_each(reviews)
    context = {
        "study": judge.study,
        "judge": judge,
        "terms": current_terms(judge.study),
        "form": form or UploadForm(),
        "step": step,
        "may_upload": judge.study.own_documents and judge.study.is_open and not has_other_work,
        "reviews": [(review, progress[review.pk], error_for_judge(review.document)) for review in reviews],
        "offers_sample": ENGLISH in judge.study.languages
        and not judge.uploads.filter(sha256=sample_digest()).exists(),
        "pending": any(review.document.is_pending for review in reviews),
    }
    return render(request, "judges/workspace.html", context)


@login_required
@require_POST
@rate_limited("upload")
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    judge = own_participant(request.user, slug)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return workspace(request, judge, form)
    reviews = [_add(request, judge, upload, form.cleaned_data["authored"]) for upload in form.uploads()]
    if isinstance(form.uploads()[-1], str) and not reviews[-1]:
        return workspace(request, own_participant(request.user, slug), form)  # with the pasted text
    if len(reviews) == 1 and reviews[0]:
        return redirect("review", reviews[0].document_id)
    return redirect(judge.study)


def _add(
    request: HttpRequest, judge: Participant, upload: UploadedFile | str, authored: bool
) -> Assignment | None:
    name = intake.PASTED_NAME if isinstance(upload, str) else intake.plain_filename(upload.name or "")
    with refusal_shown(request, about=name):
        started = timezone.now()
        review = intake.add_document(judge, *intake.content_of(upload), authored)
        if review.created_at < started:
            known = f"{name}: you have added this document before, as “{review.document.name[:140]}”."
            messages.info(request, f"{known} That review stands, and nothing was added.")
        return review
    return None


@login_required
@require_POST
def sample(request: HttpRequest, slug: str) -> HttpResponse:
    judge = own_participant(request.user, slug)
    with refusal_shown(request):
        return redirect("review", intake.add_sample(judge).document_id)
    return redirect(judge.study)


@login_required
@require_POST
def retry(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    with refusal_shown(request):
        intake.retry_document(assignment.document)
    return redirect("review", document_id)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    back = assignment.judge.study.get_absolute_url()
    with refusal_shown(request):
        if request.method != "POST":
            intake.require_removable(assignment)
            judged = progress_of(assignment).judged
            loss = (
                f"It is deleted with your {counted(judged, 'verdict')} on it." if judged else "It is deleted."
            )
            document = assignment.document
            return ask_before_removing(request, document.name, loss, back, judged, document.language)
        intake.remove_document(assignment, request.POST.get("seen"))
        messages.success(request, "The document is removed.")
    return redirect(back)


@login_required
@require_POST
def authorship(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    form = AuthorshipForm(request.POST)
    if form.is_valid():
        with refusal_shown(request):
            set_authorship(assignment, form.cleaned_data["authored"])
    return redirect("review", document_id)


urlpatterns = [
    path("studies/<slug:slug>/upload/", upload, name="upload"),
    path("studies/<slug:slug>/sample/", sample, name="upload-sample"),
    path("documents/<uuid:document_id>/retry/", retry, name="document-retry"),
    path("documents/<uuid:document_id>/remove/", remove, name="document-remove"),
    path("documents/<uuid:document_id>/authorship/", authorship, name="document-authorship"),
]
