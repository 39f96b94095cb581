from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User

from studyapp.studies.terms import TERMS_CHANGED

PASSWORD_HELP = "At least 8 characters, and not a common password."


class SignUpForm(UserCreationForm):
    """A name and a password. An address is asked for only where the server can send mail."""

    class Meta:
        model = User
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Any name without spaces. Results show a pseudonym in its place."
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""
        self.fields["email"].label = "E-mail address (optional)"
        self.fields["email"].help_text = "Used only if you forget your password."
        if not settings.MAIL_ENABLED:
            del self.fields["email"]


class ConsentForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput, required=False)
    consent = forms.BooleanField(
        label="I have read this and agree to take part.",
        error_messages={"required": "Taking part needs your consent."},
    )
    allows_training = forms.BooleanField(
        label="My documents and verdicts may also be used to train keyphrase extractors (optional).",
        required=False,
    )

    def __init__(self, *args: Any, version: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["version"].initial = self._version = version

    def clean(self) -> None:
        if self.cleaned_data.get("version") not in (None, self._version):
            self.data = {**dict(self.data.items()), "version": self._version, "consent": False}
            raise forms.ValidationError(TERMS_CHANGED)
