from django.urls import path

from studyapp.leaderboard import admin_views, views

urlpatterns = [
    path("", views.index, name="leaderboard"),
    path("<int:pk>/", views.results, name="benchmark"),
    path("<int:pk>/download/<str:name>", views.download, name="benchmark-download"),
    path("<int:pk>/documents/", views.documents, name="benchmark-documents"),
    path("<int:pk>/documents/<int:position>/", views.document, name="benchmark-document"),
    path("add/", admin_views.add, name="benchmark-add"),
    path("<int:pk>/manage/", admin_views.manage, name="benchmark-manage"),
    path("<int:pk>/run/", admin_views.run, name="benchmark-run"),
    path("<int:pk>/upload/", admin_views.upload, name="benchmark-upload"),
    path("<int:pk>/publish/", admin_views.publish, name="benchmark-publish"),
    path("<int:pk>/remove/", admin_views.remove, name="benchmark-remove"),
    path("<int:pk>/entries/<int:entry_id>/", admin_views.change_entry, name="benchmark-entry"),
]
