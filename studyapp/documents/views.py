"""A judge's documents: the list, adding one, and its text as it was read."""

from collections import defaultdict
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from extractor.document import LEFT_OUT, BlockKind
from studyapp.access import own_assignment_or_404, own_participant
from studyapp.documents import intake
from studyapp.documents.extraction import error_for_judge
from studyapp.documents.forms import AuthorshipForm, UploadForm
from studyapp.feedback import refusal_shown
from studyapp.models import Assignment, Origin, Participant, Source
from studyapp.operations.limits import rate_limited
from studyapp.reviews.next_step import next_step
from studyapp.reviews.progress import progress_of_each
from studyapp.studies.terms import current_terms

LEFT_OUT_LABELS = {
    BlockKind.REFERENCE: "References",
    BlockKind.AFFILIATION: "Authors and affiliations",
    BlockKind.FORMULA: "Formulas",
    BlockKind.KEYWORDS: "The authors’ keywords",
    BlockKind.FURNITURE: "Running headers, page numbers and notices",
}


def workspace(request: HttpRequest, judge: Participant, form: UploadForm | None = None) -> HttpResponse:
    reviews = judge.assignments.exclude(document__origin=Origin.PRACTICE).order_by("-created_at")
    reviews = reviews.select_related("document").defer("document__blocks")
    progress = progress_of_each(reviews)
    context = {
        "study": judge.study,
        "judge": judge,
        "terms": current_terms(judge.study),
        "form": form or UploadForm(),
        "step": next_step(judge),
        "reviews": [(review, progress[review.pk], error_for_judge(review.document)) for review in reviews],
        "pending": any(review.document.is_pending for review in reviews),
    }
    return render(request, "documents/workspace.html", context)


@login_required
@require_POST
@rate_limited("upload")
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    judge = own_participant(request.user, slug)
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return workspace(request, judge, form)
    reviews = [_add(request, judge, upload, form.cleaned_data["authored"]) for upload in form.uploads()]
    if len(reviews) == 1 and reviews[0]:
        return redirect("review", reviews[0].document_id)
    return redirect(judge.study)


def _add(
    request: HttpRequest, judge: Participant, upload: UploadedFile | str, authored: bool
) -> Assignment | None:
    name = intake.PASTED_NAME if isinstance(upload, str) else intake.plain_filename(upload.name or "")
    with refusal_shown(request, about=name):
        return intake.add_document(judge, *intake.content_of(upload), authored)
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
@require_POST
def remove(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    with refusal_shown(request):
        intake.remove_document(assignment)
        messages.success(request, "The document is removed.")
    return redirect(assignment.judge.study)


@login_required
@require_POST
def authorship(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    form = AuthorshipForm(request.POST)
    if form.is_valid():
        assignment.authored = form.cleaned_data["authored"]
        assignment.save(update_fields=["authored"])
    return redirect("review", document_id)


@login_required
def text(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    study, read = assignment.judge.study, assignment.document.as_read
    left_out = defaultdict(list)
    for block in read.blocks:
        if block.kind in LEFT_OUT:
            left_out[LEFT_OUT_LABELS[block.kind]].append(block.text)
    # Any kind of block that was left out might hold the keywords that a judge must not see.
    withheld = (
        assignment.document.origin != Origin.OWN or study.extractors.filter(source=Source.AUTHORS).exists()
    )
    context = {
        "study": study,
        "document": assignment.document,
        "blocks": read.kept_blocks,
        "left_out": dict(left_out),
        "withheld": withheld,
    }
    return render(request, "documents/text.html", context)
