from django.urls import path

from studyapp.quality import views

urlpatterns = [
    path("studies/<slug:slug>/background/", views.background, name="background"),
    path("studies/<slug:slug>/practice/", views.practise, name="practice"),
    path("documents/<uuid:document_id>/lists/", views.rate_lists, name="review-lists"),
]
