"""The judging page, and the summary that follows it."""

import time
from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analysis.study.verdicts import VERDICT_TABLE
from analysis.study.vocabulary import ACCEPTANCES
from studyapp.core.access import own_assignment_or_404
from studyapp.documents.extraction import error_for_judge
from studyapp.documents.intake import advice_on
from studyapp.models import Assignment, Document, Item, ItemKind, Origin, Verdict
from studyapp.pages.judges import sheet
from studyapp.reviews.judging import IDLE_AFTER_MS, MAX_COMMENT_LENGTH, submit_review
from studyapp.reviews.lists import EXTRA_BATCH, extras_left, offer_extras
from studyapp.reviews.next_step import next_step
from studyapp.reviews.progress import extra_items, required_items
from studyapp.reviews.ratings import is_to_rate
from studyapp.web.flash_messages import refusal_shown


@login_required
@never_cache
def review(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    judge, document = assignment.judge, assignment.document
    if document.origin == Origin.PRACTICE:
        return redirect("practice", judge.study.slug)
    if assignment.submitted_at:
        return redirect("review-summary", document_id)
    if document.status != Document.Status.READY:
        context = {"study": judge.study, "document": document, "error": error_for_judge(document)}
        return render(request, "judges/waiting.html", context)
    if request.method == "POST":
        return _save_sheet(request, assignment, required_items(assignment))
    if judge.study.is_open and not judge.has_consented:
        return redirect("join", judge.study.slug)
    return _judging_page(request, assignment, required_items(assignment), extras=False)


@login_required
@never_cache
def extras(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    items = extra_items(assignment)
    if not items.exists():
        return redirect("review", document_id)
    if request.method == "POST":
        return _save_sheet(request, assignment, items)
    return _judging_page(request, assignment, items, extras=True)


@login_required
@require_POST
def more(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    with refusal_shown(request):
        offer_extras(assignment)
    return redirect("review-extras", document_id)


@login_required
@require_POST
def submit(request: HttpRequest, document_id: UUID) -> HttpResponse:
    return _submit(request, own_assignment_or_404(request.user, document_id))


@login_required
def summary(request: HttpRequest, document_id: UUID) -> HttpResponse:
    assignment = own_assignment_or_404(request.user, document_id)
    if not assignment.submitted_at:
        return redirect("review", document_id)
    if is_to_rate(assignment):
        return redirect("review-lists", document_id)
    judged = assignment.items.filter(judgment__isnull=False).order_by("position")
    verdicts = dict(judged.values_list("phrase__text", "judgment__verdict"))
    counts = Counter(verdicts.values())
    left = (
        extras_left(assignment).count() + assignment.items.filter(kind=ItemKind.EXTRA, judgment=None).count()
    )
    context = {
        "study": assignment.judge.study,
        "assignment": assignment,
        "document": assignment.document,
        "accepted": [phrase for phrase, verdict in verdicts.items() if verdict in ACCEPTANCES],
        "counts": [(verdict, counts[verdict]) for verdict in Verdict],
        "time": divmod(round(assignment.active_ms / 1000), 60),
        "extras_left": left,
        "batch": min(left, EXTRA_BATCH),
        "step": next_step(assignment.judge),
    }
    return render(request, "judges/summary.html", context)


def _judging_page(
    request: HttpRequest, assignment: Assignment, items: QuerySet[Item], extras: bool
) -> HttpResponse:
    page = sheet.page_of(items, request.GET.get("page"))
    entries = sheet.entries_of(page, assignment)
    judged_here = sum(bool(entry.verdict) for entry in entries)
    judged = items.filter(judgment__isnull=False).count() if page.has_other_pages() else judged_here
    judged_elsewhere = judged - judged_here
    context = {
        "study": assignment.judge.study,
        "assignment": assignment,
        "document": assignment.document,
        "advice": advice_on(assignment.document),
        "extras": extras,
        "more_extras": extras and extras_left(assignment).exists(),
        "page": page,
        "entries": entries,
        "judged": judged,
        "judged_elsewhere": judged_elsewhere,
        "unjudged_elsewhere": page.paginator.count - len(entries) - judged_elsewhere,
        "verdicts": VERDICT_TABLE,
        "max_comment": MAX_COMMENT_LENGTH,
        "idle_after_ms": IDLE_AFTER_MS,
        "shown_at": _now_ms(),
    }
    return render(request, "judges/judging.html", context)


def _save_sheet(request: HttpRequest, assignment: Assignment, items: QuerySet[Item]) -> HttpResponse:
    """Take the page as a plain form, from a browser without JavaScript."""
    page = sheet.page_of(items, request.GET.get("page"))
    shown_at = request.POST.get("shown_at", "")
    elapsed_ms = _now_ms() - int(shown_at) if shown_at.isdecimal() and len(shown_at) < 16 else 0
    with refusal_shown(request):
        if stale := sheet.save_sheet(page, request.POST, elapsed_ms):
            phrases = ", ".join(f"“{item.phrase.text}”" for item in stale)
            messages.warning(
                request, f"Saved, except for what you judged in another tab meanwhile: {phrases}."
            )
        elif "finish" in request.POST:
            return _submit(request, assignment)
        else:
            messages.success(request, "Your verdicts are saved.")
    return redirect(request.path)


def _submit(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    with refusal_shown(request):
        submit_review(assignment)
    return redirect("review", assignment.document_id)


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


urlpatterns = [
    path("documents/<uuid:document_id>/", review, name="review"),
    path("documents/<uuid:document_id>/submit/", submit, name="review-submit"),
    path("documents/<uuid:document_id>/summary/", summary, name="review-summary"),
    path("documents/<uuid:document_id>/more/", more, name="review-more"),
    path("documents/<uuid:document_id>/extras/", extras, name="review-extras"),
]
