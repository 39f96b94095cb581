"""The extractor service."""

from django.core.exceptions import PermissionDenied
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from extractor.registry import BY_LANGUAGE
from studyapp.api import serializers
from studyapp.api.errors import REFUSALS
from studyapp.core.access import is_researcher, signed_in
from studyapp.documents import intake
from studyapp.jobs import counters, sandboxed
from studyapp.studies.extractors import require_allowed


@extend_schema(
    request=serializers.ExtractSerializer, responses={200: serializers.ExtractionSerializer, **REFUSALS}
)
@api_view(["POST"])
def extract(request: Request) -> Response:
    """Every candidate of a file or text, ranked. For researchers and admins; nothing is stored."""
    if not is_researcher(request.user):
        raise PermissionDenied("The extractor service is for researchers and admins.")
    asked = serializers.parse(serializers.ExtractSerializer, request.data)
    spec = asked.get("model", BY_LANGUAGE)
    require_allowed(signed_in(request), spec)
    data, name = intake.content_of(asked.get("file") or asked.get("text", ""))
    top, language = asked.get("top"), asked.get("language")
    try:
        return Response(
            counters.extracting.call(sandboxed.extraction_record, data, name, spec, top, language)
        )
    except counters.Busy:
        raise Throttled(wait=2, detail="The extractor service is busy.") from None
