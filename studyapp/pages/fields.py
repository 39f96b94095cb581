from django import forms
from django.core.files.uploadedfile import UploadedFile


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.Field):
    """The files as they came: each is checked by itself later, so that a bad one does not stop the rest."""

    widget = SeveralFilesInput

    def to_python(self, value: list[UploadedFile] | None) -> list[UploadedFile]:
        return value or []
