from django.urls import include, path

from studyapp.studies import people_views, settings_views, views

_one_study = [
    path("", views.study, name="study"),
    path("join/", views.join, name="join"),
    path("settings/", settings_views.manage, name="study-manage"),
    path("settings/state/", settings_views.open_or_close, name="study-state"),
    path("settings/protocol.toml", settings_views.download_protocol, name="study-protocol"),
    path("people/", people_views.people, name="study-people"),
    path("people/roles/", people_views.give_role, name="study-role"),
    path("people/<slug:pseudonym>/details/", people_views.person, name="study-person"),
    path("people/<slug:pseudonym>/exclusion/", people_views.exclusion, name="study-exclusion"),
    path("people/<slug:pseudonym>/password-link/", people_views.password_link, name="study-password-link"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("studies/", views.studies, name="studies"),
    path("studies/new/", settings_views.create, name="study-create"),
    path("studies/from-protocol/", settings_views.create_from_protocol, name="study-from-protocol"),
    path("studies/<slug:slug>/", include(_one_study)),
]
