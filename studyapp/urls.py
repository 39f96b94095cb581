from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

urlpatterns = [
    path("api/v1/", include("studyapp.api.urls")),  # first, since most requests are saves
    path("leaderboard/", include("studyapp.leaderboard.urls")),
    path("", include("studyapp.accounts.urls")),
    path("", include("studyapp.studies.urls")),
    path("", include("studyapp.documents.urls")),
    path("", include("studyapp.reviews.urls")),
    path("", include("studyapp.sharing.urls")),
    path("", include("studyapp.recruiting.urls")),
    path("", include("studyapp.quality.urls")),
    path("", include("studyapp.privacy.urls")),
    # One sign-in page, so that its rate limit covers Django's admin too.
    path("admin/login/", RedirectView.as_view(url="/sign-in/", query_string=True)),
    path("admin/", admin.site.urls),
    path("", include("studyapp.results.urls")),
    path("", include("studyapp.exchange.urls")),
    path("", include("studyapp.training.urls")),
    path("", include("studyapp.operations.urls")),
]

handler400 = "studyapp.operations.errors.bad_request"
handler403 = "studyapp.operations.errors.forbidden"
handler404 = "studyapp.operations.errors.not_found"
handler500 = "studyapp.operations.errors.server_error"
