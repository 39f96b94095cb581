from django.urls import path

from studyapp.privacy import views

urlpatterns = [
    path("studies/<slug:slug>/my-data.zip", views.download, name="my-data"),
    path("studies/<slug:slug>/withdraw/", views.withdrawal, name="withdraw"),
]
