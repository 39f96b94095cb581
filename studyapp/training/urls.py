from django.urls import path

from studyapp.training import views

urlpatterns = [
    path("studies/<slug:slug>/training/", views.training, name="training"),
    path("studies/<slug:slug>/training/<int:number>/model.zip", views.download, name="trained-model"),
]
