from django.urls import include, path

urlpatterns = [
    path("", include("studyapp.operations.urls")),
]

handler400 = "studyapp.operations.errors.bad_request"
handler403 = "studyapp.operations.errors.forbidden"
handler404 = "studyapp.operations.errors.not_found"
handler500 = "studyapp.operations.errors.server_error"
