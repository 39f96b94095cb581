from django import forms

from studyapp.exchange.options import Options


class ExportForm(forms.Form):
    """The fields of `Options`."""

    include_unsubmitted = forms.BooleanField(
        label="Unsubmitted reviews", required=False, help_text="Their verdicts are marked as not counted."
    )
    with_text = forms.BooleanField(
        label="Texts",
        required=False,
        help_text="Documents’ titles and texts, judges’ comments and written answers, and reasons for "
        "exclusion. Papers may be unpublished, and may identify their authors.",
    )
    with_names = forms.BooleanField(
        label="Names",
        required=False,
        help_text="Judges’ user names and crowd ids, and documents’ file names.",
    )

    @property
    def options(self) -> Options:
        self.full_clean()
        return Options(**self.cleaned_data)
