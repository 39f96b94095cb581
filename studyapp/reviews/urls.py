from django.urls import path

from studyapp.reviews import views

urlpatterns = [
    path("documents/<uuid:document_id>/", views.review, name="review"),
    path("documents/<uuid:document_id>/submit/", views.submit, name="review-submit"),
    path("documents/<uuid:document_id>/summary/", views.summary, name="review-summary"),
    path("documents/<uuid:document_id>/more/", views.more, name="review-more"),
    path("documents/<uuid:document_id>/extras/", views.extras, name="review-extras"),
]
