from django.urls import path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

from studyapp.api import additions, extracting, judging, results

schema = SpectacularAPIView.as_view(
    renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]
)

urlpatterns = [
    path("studies/<slug:slug>/", judging.terms, name="api-terms"),
    path("studies/<slug:slug>/join/", judging.join, name="api-join"),
    path("studies/<slug:slug>/documents/", judging.documents, name="api-documents"),
    path("studies/<slug:slug>/next/", judging.next_document, name="api-next"),
    path("documents/<uuid:document_id>/", judging.document, name="api-document"),
    path("documents/<uuid:document_id>/submit/", judging.submit, name="api-submit"),
    path("documents/<uuid:document_id>/more/", judging.more, name="api-more"),
    path("documents/<uuid:document_id>/retry/", judging.retry, name="api-retry"),
    path("documents/<uuid:document_id>/text/", judging.text, name="api-text"),
    path("documents/<uuid:document_id>/phrases/", additions.additions, name="api-additions"),
    path("documents/<uuid:document_id>/phrases/<uuid:addition_id>/", additions.addition, name="api-addition"),
    path("phrases/<uuid:phrase_id>/judgment/", judging.judgment, name="api-judgment"),
    path("studies/<slug:slug>/results/", results.results, name="api-results"),
    path("studies/<slug:slug>/export/", results.export, name="api-export"),
    path("extract/", extracting.extract, name="api-extract"),
    path("schema/", schema, name="api-schema"),
]
