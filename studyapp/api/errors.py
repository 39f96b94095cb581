"""Refusals as JSON."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework.response import Response
from rest_framework.views import exception_handler

from extractor.errors import KeyjuryError

#: For a route's `responses` in the schema.
REFUSALS = {
    "4XX": OpenApiResponse(
        OpenApiTypes.OBJECT, "A refusal: `detail` and `code`, or a list of messages for each bad field."
    )
}


def answer_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, KeyjuryError):
        body = {"detail": str(error), "code": getattr(error, "code", "refused")}
        return Response(body, status=getattr(error, "status", 400))
    return exception_handler(error, context)
