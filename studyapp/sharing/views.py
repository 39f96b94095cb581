"""A judge takes the next shared document, and reads it."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from studyapp.access import own_assignment_or_404, own_participant
from studyapp.feedback import refusal_shown
from studyapp.models import Document
from studyapp.quality.introduction import introduction_due
from studyapp.reviews.progress import progress_of
from studyapp.sharing.allocation import next_review


@login_required
@require_POST
def next_document(request: HttpRequest, slug: str) -> HttpResponse:
    judge = own_participant(request.user, slug)
    if page := introduction_due(judge):
        return redirect(page, slug)
    with refusal_shown(request):
        if review := next_review(judge):
            return redirect("document-read", review.document_id)
    return redirect(judge.study)


@login_required
def read(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    document, progress = assignment.document, progress_of(assignment)
    if progress.judged or document.status != Document.Status.READY:
        return redirect("review", document_id)
    context = {
        "study": assignment.judge.study,
        "document": document,
        "blocks": document.as_read.kept_blocks,
        "phrases": progress.required,
    }
    return render(request, "sharing/read.html", context)
