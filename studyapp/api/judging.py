"""A judge's routes. Nothing here tells a rank, a score or an extractor."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.authtoken.models import Token
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from studyapp.accounts.users import create_nameless_user
from studyapp.api import serializers
from studyapp.api.errors import REFUSALS
from studyapp.core import locks
from studyapp.core.access import own_assignment_or_404, own_item_or_404, own_participant, signed_in
from studyapp.core.refusals import Locked
from studyapp.documents import intake
from studyapp.documents.extraction import error_for_judge
from studyapp.models import Assignment, Item, Origin, Study
from studyapp.reviews.allocation import next_review
from studyapp.reviews.judging import (
    ItemState,
    Save,
    StaleVersion,
    UnknownVerdict,
    record_judgment,
    submit_review,
)
from studyapp.reviews.lists import offer_extras
from studyapp.reviews.progress import extra_items, required_items
from studyapp.studies import invitations, membership
from studyapp.studies.terms import current_terms, require_version
from studyapp.web.rate_limits import rate_limited

_answers_with_document = extend_schema(
    request=None, responses={200: serializers.DocumentSerializer, **REFUSALS}
)


@extend_schema(responses={200: serializers.TermsSerializer, **REFUSALS})
@api_view(["GET"])
@permission_classes([AllowAny])
def terms(request: Request, slug: str) -> Response:
    """What a judge agrees to by joining."""
    return Response(serializers.TermsSerializer(current_terms(get_object_or_404(Study, slug=slug))).data)


@extend_schema(request=serializers.JoinSerializer, responses={201: serializers.JoinedSerializer, **REFUSALS})
@api_view(["POST"])
@permission_classes([AllowAny])
@rate_limited("sign-up")
def join(request: Request, slug: str) -> Response:
    """Sign a new judge up; with a token, join as its owner or agree to changed terms."""
    study = get_object_or_404(Study, slug=slug)
    answers = serializers.parse(serializers.JoinSerializer, request.data)
    with transaction.atomic():
        locks.lock_study(study)
        require_version(study, answers.get("version"))
        user = signed_in(request) if request.user.is_authenticated else create_nameless_user()
        if "invitation" in answers:
            link = invitations.for_judges(study, answers["invitation"])
            judge = invitations.accept_and_consent(link, user, answers.get("allows_training"))
        else:
            judge = membership.join(study, user, answers.get("allows_training"))
        token, _ = Token.objects.get_or_create(user=user)
    return Response({"token": token.key, "judge": judge.pseudonym}, status=201)


@extend_schema(methods=["GET"], responses={200: serializers.DocumentStatusSerializer(many=True), **REFUSALS})
@extend_schema(
    methods=["POST"],
    request={"multipart/form-data": serializers.UploadSerializer},
    responses={202: serializers.DocumentStatusSerializer, **REFUSALS},
)
@api_view(["GET", "POST"])
@rate_limited("upload")
def documents(request: Request, slug: str) -> Response:
    """List the caller's documents in a study, or add one."""
    judge = own_participant(request.user, slug)
    if request.method != "POST":
        own = judge.study.documents.filter(assignments__judge=judge).exclude(origin=Origin.PRACTICE)
        return Response(own.order_by("created_at").values("id", "status").distinct())
    upload = serializers.parse(serializers.UploadSerializer, request.data)
    data, name = intake.content_of(upload.get("file") or upload.get("text", ""))
    document = intake.add_document(judge, data, name, upload.get("authored")).document
    return Response({"id": document.id, "status": document.status}, status=202)


@extend_schema(request=None, responses={200: serializers.DocumentSerializer, 204: None, **REFUSALS})
@api_view(["POST"])
def next_document(request: Request, slug: str) -> Response:
    """The review that the caller has in hand, a later round, or a new document; 204 while there is none."""
    review = next_review(own_participant(request.user, slug))
    return _document_answer(review) if review else Response(status=204)


@_answers_with_document
@api_view(["GET"])
def document(request: Request, document_id: UUID) -> Response:
    """A document's status and, once it is ready, the caller's list."""
    return _document_answer(own_assignment_or_404(request.user, document_id))


@_answers_with_document
@api_view(["POST"])
def submit(request: Request, document_id: UUID) -> Response:
    """End the review. Refused while phrases are unjudged."""
    assignment = own_assignment_or_404(request.user, document_id)
    submit_review(assignment)
    return _document_answer(assignment)


@_answers_with_document
@api_view(["POST"])
def more(request: Request, document_id: UUID) -> Response:
    """Add the next batch of candidates to `extras`, once all that came before are judged."""
    assignment = own_assignment_or_404(request.user, document_id)
    offer_extras(assignment)
    return _document_answer(assignment)


@_answers_with_document
@api_view(["POST"])
def retry(request: Request, document_id: UUID) -> Response:
    """Queue a failed document again."""
    assignment = own_assignment_or_404(request.user, document_id)
    intake.retry_document(assignment.document)
    return _document_answer(assignment)


@extend_schema(responses={200: serializers.TextSerializer, **REFUSALS})
@api_view(["GET"])
def text(request: Request, document_id: UUID) -> Response:
    """The text of a document that the caller has been given, without authors, keywords or references."""
    document = own_assignment_or_404(request.user, document_id).document
    if document.words is None:
        raise Locked("This document has not been read yet. Its status says why.")
    return Response(serializers.TextSerializer(document).data)


@extend_schema(methods=["PUT"], request=serializers.JudgmentSerializer)
@extend_schema(methods=["DELETE"], parameters=[serializers.UndoSerializer])
@extend_schema(responses={200: serializers.VerdictSerializer, **REFUSALS})
@api_view(["PUT", "DELETE"])
def judgment(request: Request, phrase_id: UUID) -> Response:
    """Store the caller's verdict, or take it back. A stale `version` gets 409 with the `current` verdict."""
    item = own_item_or_404(request.user, phrase_id)
    if request.method == "PUT":
        save = Save(**serializers.parse(serializers.JudgmentSerializer, request.data))
    else:
        save = Save(None, **serializers.parse(serializers.UndoSerializer, request.query_params))
    try:
        return Response(vars(record_judgment(item, save)))
    except UnknownVerdict as unknown:
        raise ValidationError({"verdict": [str(unknown)]}) from None
    except StaleVersion as stale:
        body = {"detail": str(stale), "code": stale.code, "current": vars(stale.current)}
        return Response(body, status=stale.status)


def _document_answer(assignment: Assignment) -> Response:
    document = assignment.document
    return Response(
        {
            "id": document.id,
            "status": document.status,
            "error": error_for_judge(document) or None,
            "advice": intake.advice_on(document),
            "words": document.words,
            "language": None if document.words is None else document.language,
            "round": assignment.round,
            "submitted": assignment.submitted_at is not None,
            "phrases": _phrases(required_items(assignment)),
            "extras": _phrases(extra_items(assignment)),
            "added": [{"id": each.public_id, "text": each.text} for each in assignment.additions.all()],
        }
    )


def _phrases(items: QuerySet[Item]) -> list[dict[str, Any]]:
    said = (f"judgment__{name}" for name in ("verdict", "comment", "correction", "same_as_item"))
    return [
        {
            "text": text,
            **vars(ItemState(item_id, verdict, comment or "", version, correction or "", same_as or None)),
        }
        for item_id, text, version, verdict, comment, correction, same_as in items.values_list(
            "public_id", "phrase__text", "version", *said
        )
    ]
