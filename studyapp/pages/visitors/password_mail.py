"""Password reset by mail, where a mail server is configured."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.forms import PasswordResetForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_http_methods

from studyapp.web.rate_limits import rate_limited


@require_http_methods(["GET", "HEAD", "POST"])
@rate_limited("mail")
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_ENABLED:
        raise Http404
    form = PasswordResetForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "visitors/password_reset.html", {"form": form})
    context: dict[str, Any] = {"base_url": settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")}
    form.save(
        request=request,
        subject_template_name="mail/password_reset_subject.txt",
        email_template_name="mail/password_reset_mail.txt",
        extra_email_context=context,
    )
    # The same words either way, so that nobody learns who takes part.
    messages.success(request, "If an account has that address, a link to choose a password is on its way.")
    return redirect(settings.LOGIN_URL)


urlpatterns = [path("password-reset/", ask_for_reset, name="password-reset")]
