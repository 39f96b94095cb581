"""A study's numbers, for its researchers, and its dataset, for its admins."""

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.decorators import api_view, renderer_classes
from rest_framework.exceptions import ValidationError
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from studyapp.api.errors import REFUSALS
from studyapp.core.access import study_for_admin, study_for_researcher
from studyapp.lifecycle.export_options import Options
from studyapp.pages.admins.export import download
from studyapp.results.filters import FilterForm

_FILTERS = [
    OpenApiParameter("since", OpenApiTypes.DATE, description="Reviews from this day on, in UTC."),
    OpenApiParameter("until", OpenApiTypes.DATE, description="Reviews up to and on this day."),
    OpenApiParameter("document_format", str, description="Documents of one format, such as pdf."),
    OpenApiParameter("language", str, description="Documents in one language, such as fr."),
    OpenApiParameter("authored", bool, description="Whether the judge wrote the document."),
    OpenApiParameter("extractor", str, description="One extractor's phrases."),
    OpenApiParameter("include_unsubmitted", bool, description="Count unfinished reviews too."),
    OpenApiParameter("held_out", bool, description="Only documents that no extractor learned from."),
]


class TallySerializer(serializers.Serializer):
    judged = serializers.IntegerField()
    accepted = serializers.IntegerField()
    rejected = serializers.IntegerField()
    accept_ratio = serializers.FloatField(allow_null=True, min_value=0, max_value=1)
    accept_ratio_interval = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    reasons = serializers.DictField(child=serializers.IntegerField())


class ExtractorResultsSerializer(TallySerializer):
    precision_at_10 = serializers.FloatField(allow_null=True)


class ResultsSerializer(TallySerializer):
    """The main keys; docs/researchers.md lists them all."""

    simulated = serializers.BooleanField()
    by_length = TallySerializer(many=True)
    by_decile = TallySerializer(many=True)
    by_language = TallySerializer(many=True, required=False)
    extractors = serializers.DictField(child=ExtractorResultsSerializer())
    agreement = inline_serializer(
        "Agreement", {"alpha": serializers.FloatField(allow_null=True)}, required=False
    )


class ExportQuerySerializer(serializers.Serializer):
    with_text = serializers.BooleanField(default=False, help_text="Add titles, texts and comments.")
    with_names = serializers.BooleanField(
        default=False, help_text="Add user names, crowd ids and file names."
    )
    include_unsubmitted = serializers.BooleanField(default=False, help_text="Add unfinished reviews.")
    as_benchmark = serializers.BooleanField(
        default=False, help_text="Instead of the zip: texts and accepted phrases, as a benchmark dataset."
    )


class _ZipOrRefusal(JSONRenderer):
    """Lets a client ask for a zip. The zip itself bypasses renderers, and a refusal is still JSON."""

    media_type = "application/zip"


@extend_schema(parameters=_FILTERS, responses={200: ResultsSerializer, **REFUSALS})
@api_view(["GET"])
def results(request: Request, slug: str) -> Response:
    """The dashboards' numbers."""
    from analysis.study.results import results  # pandas is slow to import
    from studyapp.results.dashboards import Dashboard

    study = study_for_researcher(request.user, slug)
    form = FilterForm(study, request.query_params)
    if not form.is_valid():
        raise ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
    return Response(results(Dashboard.of(study, form).selection))


@extend_schema(
    parameters=[ExportQuerySerializer],
    responses={
        (200, "application/zip"): OpenApiTypes.BINARY,
        (200, "application/jsonl"): OpenApiTypes.BINARY,
        **{(status, "application/json"): refusal for status, refusal in REFUSALS.items()},
    },
)
@api_view(["GET"])
@renderer_classes([JSONRenderer, _ZipOrRefusal])
def export(request: Request, slug: str) -> HttpResponseBase:
    """The study's dataset, pseudonymous and without texts unless asked."""
    study = study_for_admin(request.user, slug)
    query = ExportQuerySerializer(data=request.query_params.dict())
    query.is_valid(raise_exception=True)
    asked = dict(query.validated_data)
    as_benchmark = asked.pop("as_benchmark")
    return download(study, Options(**asked), request.user, as_benchmark)
