from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from studyapp.pages.fields import SeveralFilesField


class PastedTextField(forms.Field):
    """Text as it came, even with the NULs that copying from a PDF can leave; intake cleans it."""

    widget = forms.Textarea(attrs={"rows": 7})

    def to_python(self, value: str | None) -> str:
        return (value or "").strip()


class AuthorshipForm(forms.Form):
    authored = forms.TypedChoiceField(
        label="Did you write it?",
        choices=[("yes", "Yes, I am an author"), ("no", "No, but I know it well")],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
        error_messages={"required": "Say whether you wrote it."},
    )


class UploadForm(AuthorshipForm):
    files = SeveralFilesField(label="Drop files here, or choose them", required=False)  # type: ignore[assignment]
    text = PastedTextField(label="Text of the document", required=False)

    def clean(self) -> dict[str, Any]:
        if not self.uploads():
            raise forms.ValidationError("Choose a file or paste a text.")
        return self.cleaned_data

    def uploads(self) -> list[UploadedFile | str]:
        text = self.cleaned_data.get("text")
        return [*self.cleaned_data.get("files", []), *([text] if text else [])]
