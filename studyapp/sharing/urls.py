from django.urls import include, path

from studyapp.sharing import admin_views, views

_documents_tab = [
    path("", admin_views.documents, name="study-documents"),
    path("files/", admin_views.share_files, name="share-files"),
    path("dataset/", admin_views.share_dataset, name="share-dataset"),
    path("retry/", admin_views.retry, name="study-documents-retry"),
    path("<uuid:document_id>/retry/", admin_views.retry, name="study-document-retry"),
    path("<uuid:document_id>/remove/", admin_views.remove, name="study-document-remove"),
]

urlpatterns = [
    path("studies/<slug:slug>/documents/", include(_documents_tab)),
    path("studies/<slug:slug>/next/", views.next_document, name="next-document"),
    path("documents/<uuid:document_id>/read/", views.read, name="document-read"),
]
