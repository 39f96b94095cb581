from django.urls import path

from studyapp.documents import views

urlpatterns = [
    path("studies/<slug:slug>/upload/", views.upload, name="upload"),
    path("studies/<slug:slug>/sample/", views.sample, name="upload-sample"),
    path("documents/<uuid:document_id>/text/", views.text, name="document-text"),
    path("documents/<uuid:document_id>/retry/", views.retry, name="document-retry"),
    path("documents/<uuid:document_id>/remove/", views.remove, name="document-remove"),
    path("documents/<uuid:document_id>/authorship/", views.authorship, name="document-authorship"),
]
