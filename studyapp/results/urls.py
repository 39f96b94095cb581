from django.urls import path, re_path

from studyapp.results import views

_PAGES = "comparison|rejections|agreement|gold|judges"

urlpatterns = [
    path("studies/<slug:slug>/results/", views.dashboard, name="results"),
    path("studies/<slug:slug>/results/phrases/", views.phrases, name="results-phrases"),
    path("studies/<slug:slug>/results/paper.zip", views.paper, name="results-paper"),
    path("studies/<slug:slug>/results/report.html", views.report, name="results-report"),
    re_path(rf"^studies/(?P<slug>[-\w]+)/results/(?P<page>{_PAGES})/$", views.dashboard, name="results-page"),
]
