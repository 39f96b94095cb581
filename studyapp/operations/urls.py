from django.urls import path

from studyapp.operations import mail, oidc, views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("operations/", views.overview, name="operations"),
    path("operations/jobs/<str:model>/<slug:key>/retry/", views.retry_job, name="retry-job"),
    path("operations/audit/", views.audit_log, name="audit-log"),
    path("oidc/", oidc.start, name="oidc"),
    path("oidc/callback/", oidc.callback, name="oidc-callback"),
    path("password-reset/", mail.ask_for_reset, name="password-reset"),
]
