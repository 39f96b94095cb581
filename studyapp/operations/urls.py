from django.urls import path

from studyapp.operations import views

urlpatterns = [
    path("healthz", views.health, name="health"),
]
