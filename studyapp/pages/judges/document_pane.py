"""What the judging page fetches for the document beside the phrase. Its verdicts never wait for these."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.http import require_safe

from extractor.errors import KeyjuryError
from studyapp.core.access import own_assignment_or_404
from studyapp.documents import showing
from studyapp.models import Assignment, Item
from studyapp.pages.judges import sheet
from studyapp.reviews.progress import extra_items, required_items


@require_safe
@login_required
def occurrences(request: HttpRequest, document_id: UUID) -> HttpResponse:
    review = own_assignment_or_404(request.user, document_id)
    return JsonResponse(showing.occurrences(review.document, _items(request, review)))


@require_safe
@login_required
def marks(request: HttpRequest, document_id: UUID) -> HttpResponse:
    review = own_assignment_or_404(request.user, document_id)
    try:
        return JsonResponse(showing.page_marks(review.document, _items(request, review)))
    except KeyjuryError as error:
        return _refusal(error)


@require_safe
@login_required
def picture(request: HttpRequest, document_id: UUID, number: int) -> HttpResponse:
    review = own_assignment_or_404(request.user, document_id)
    try:
        return HttpResponse(showing.page_picture(review.document, number), content_type="image/jpeg")
    except KeyjuryError as error:
        return _refusal(error)


def _items(request: HttpRequest, review: Assignment) -> Iterable[Item]:
    """Those of the judging page that asks."""
    items = extra_items(review) if "extras" in request.GET else required_items(review)
    return sheet.page_of(items, request.GET.get("page"))


def _refusal(error: KeyjuryError) -> HttpResponse:
    return JsonResponse({"detail": str(error)}, status=getattr(error, "status", 400))


urlpatterns = [
    path("documents/<uuid:document_id>/occurrences.json", occurrences, name="document-occurrences"),
    path("documents/<uuid:document_id>/pages/marks.json", marks, name="document-marks"),
    path("documents/<uuid:document_id>/pages/<int:number>.jpg", picture, name="document-page"),
]
