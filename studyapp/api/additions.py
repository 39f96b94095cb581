"""A judge adds a missing keyphrase, and takes it back."""

from uuid import UUID

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from studyapp.api.errors import REFUSALS
from studyapp.api.serializers import AddedSerializer, WordingSerializer, parse
from studyapp.core.access import own_assignment_or_404
from studyapp.reviews.additions import add_phrase, take_back


@extend_schema(
    methods=["POST"],
    request=WordingSerializer,
    responses={201: AddedSerializer, 200: AddedSerializer, **REFUSALS},
)
@extend_schema(
    methods=["DELETE"],
    operation_id="documents_phrases_destroy_by_text",
    parameters=[WordingSerializer],
    responses={204: None, **REFUSALS},
)
@api_view(["POST", "DELETE"])
def additions(request: Request, document_id: UUID) -> Response:
    """Add a phrase, or take it back by its `text`. One that the caller has already is answered with 200."""
    review = own_assignment_or_404(request.user, document_id)
    text = parse(WordingSerializer, request.data or request.query_params)["text"]
    if request.method == "DELETE":
        take_back(review, text)
        return Response(status=204)
    outcome = add_phrase(review, text)
    headers = {} if outcome.listed else {"Location": reverse("api-addition", args=[document_id, outcome.id])}
    return Response(AddedSerializer(outcome).data, status=201 if outcome.is_new else 200, headers=headers)


@extend_schema(responses={204: None, **REFUSALS})
@api_view(["DELETE"])
def addition(request: Request, document_id: UUID, addition_id: UUID) -> Response:
    """Take an added phrase back."""
    take_back(own_assignment_or_404(request.user, document_id), addition_id)
    return Response(status=204)
