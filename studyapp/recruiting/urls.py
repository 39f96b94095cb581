from django.urls import path

from studyapp.recruiting import views

urlpatterns = [
    path("invitation/<slug:token>/", views.invitation, name="invitation"),
    path("crowd/<slug:token>/", views.crowd_link, name="crowd-link"),
    path("studies/<slug:slug>/links/", views.invite, name="study-invite"),
    path("studies/<slug:slug>/links/<int:invitation_id>/revoke/", views.revoke, name="study-revoke"),
]
