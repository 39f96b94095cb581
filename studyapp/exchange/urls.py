from django.urls import path

from studyapp.exchange import views

urlpatterns = [path("studies/<slug:slug>/export/", views.export, name="export")]
