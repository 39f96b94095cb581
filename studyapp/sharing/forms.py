from django import forms

from studyapp.documents.forms import SeveralFilesField
from studyapp.sharing.sources import MAX_AT_ONCE


class FilesForm(forms.Form):
    documents = SeveralFilesField(
        label="Drop documents or a zip here, or choose them",
        error_messages={"required": "Choose the documents to share."},
    )


class DatasetForm(forms.Form):
    dataset = forms.FileField(
        help_text="JSON Lines, CSV, or a zip of a dataset’s folder. Its test split is shared, with gold.",
        error_messages={"required": "Choose a dataset."},
    )
    limit = forms.IntegerField(
        label="Documents, at most",
        required=False,
        min_value=1,
        max_value=MAX_AT_ONCE,
        help_text="A random sample, the same each time. Leave it empty for all.",
    )
    gold = forms.CharField(
        label="Kind of gold", required=False, max_length=100, help_text="Leave it empty for the first listed."
    )
