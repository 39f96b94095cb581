"""Django's sign-in and password views in the site's clothes, and the account page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse, reverse_lazy
from django.views.decorators.http import require_POST

from studyapp.accounts.password_links import LinkChecker, close_other_ways_in
from studyapp.accounts.tokens import renew_token, token_of
from studyapp.core.access import signed_in
from studyapp.pages.visitors.forms import PASSWORD_HELP
from studyapp.web.flash_messages import refusal_shown
from studyapp.web.rate_limits import rate_limited


class SignIn(auth.LoginView):
    template_name = "visitors/sign_in.html"

    @rate_limited("sign-in")
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().post(request, *args, **kwargs)


class ChoosePassword(auth.PasswordResetConfirmView):
    """Where the first admin's link, an admin's recovery link and a reset mail all lead."""

    template_name = "visitors/choose_password.html"
    token_generator = LinkChecker()
    post_reset_login = True
    success_url = reverse_lazy("home")

    def get_form(self, form_class: Any = None) -> SetPasswordForm:
        return _with_plain_help(super().get_form(form_class))

    def form_valid(self, form: SetPasswordForm) -> HttpResponse:
        had_token = token_of(form.user)
        close_other_ways_in(form.user)
        if had_token and not token_of(form.user):
            messages.info(self.request, "Your API token is revoked. Make a new one on your account page.")
        return super().form_valid(form)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form_class = PasswordChangeForm if user.has_usable_password() else SetPasswordForm
    form = _with_plain_help(form_class(user, request.POST or None))
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    places = user.participations.filter(study__preview_of=None).select_related("study")
    return render(request, "visitors/account.html", {"form": form, "places": places, "token": token_of(user)})


@login_required
@require_POST
def new_token(request: HttpRequest) -> HttpResponse:
    """Replace the user's API token, and show the new one once."""
    with refusal_shown(request):
        context = {
            "heading": "Your API token",
            "advice": "Send it in the header “Authorization: Token …”. This page shows it once.",
            "secret": renew_token(
                signed_in(request), request.POST.get("seen"), request.POST.get("operation", "")
            ),
            "back": reverse("account"),
        }
        return render(request, "secret.html", context)
    return redirect("account")


def _with_plain_help(form: SetPasswordForm) -> SetPasswordForm:
    form.fields["new_password1"].help_text = PASSWORD_HELP
    form.fields["new_password2"].label, form.fields["new_password2"].help_text = "New password again", ""
    for field in form.fields.values():
        field.widget.attrs.pop("autofocus", None)
    return form


urlpatterns = [
    path("sign-in/", SignIn.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/<uidb64>/<token>/", ChoosePassword.as_view(), name="choose-password"),
    path("account/", account, name="account"),
    path("account/token/", new_token, name="new-token"),
]
