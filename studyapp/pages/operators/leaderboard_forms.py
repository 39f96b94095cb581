from typing import Any

from django import forms

from extractor import languages, registry
from extractor.errors import KeyjuryError
from studyapp.models import Artifact

_TABLES = ".jsonl,.ndjson,.json,.csv,.tsv,.txt,.xlsx,.xls,.gz"


def _ready_models() -> list[tuple[str, str]]:
    return [(model.name, model.name) for model in registry.available() if model.ready]


def _languages() -> list[tuple[str, str]]:
    named = [(code, languages.name_of(code)) for code in languages.codes()]
    return [("", "As the records state, or else detected"), *named]


class BenchmarkForm(forms.Form):
    name = forms.CharField(
        max_length=100,
        help_text="A public dataset under its own name, such as Inspec, gets the published figures.",
    )
    file = forms.FileField(
        max_length=150,
        widget=forms.FileInput(attrs={"accept": f"{_TABLES},.zip,.tar,.tgz"}),
        help_text="A table in CSV, Excel or JSON; or a zip of train and test files, of an ake-datasets or "
        "LIAAD folder, or of JATS articles.",
    )
    kind = forms.CharField(
        label="Kind of gold", max_length=100, required=False, help_text="Leave it empty for the first listed."
    )
    language = forms.ChoiceField(choices=_languages, required=False)


class ModelsForm(forms.Form):
    models = forms.MultipleChoiceField(
        choices=_ready_models, widget=forms.CheckboxSelectMultiple, required=False
    )
    trained = forms.ModelMultipleChoiceField(
        Artifact.objects.filter(kind=Artifact.Kind.MODEL).order_by("-created_at"),
        label="Trained models",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    other = forms.CharField(
        label="Another model",
        max_length=2000,
        required=False,
        help_text="A name with parameters, such as embedrank,mmr=0.5 or pke:YAKE.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not Artifact.objects.filter(kind=Artifact.Kind.MODEL).exists():
            del self.fields["trained"]

    def specs(self) -> list[str]:
        return list(filter(None, [*self.cleaned_data.get("models", []), self.cleaned_data.get("other")]))

    def clean(self) -> None:
        if not self.specs() and not self.cleaned_data.get("trained"):
            raise forms.ValidationError("Choose at least one model.")
        for spec in self.specs():
            try:
                registry.describe(spec)
            except KeyjuryError as error:
                self.add_error(None, str(error))


class PredictionsForm(forms.Form):
    name = forms.CharField(label="Name of the system", max_length=100)
    file = forms.FileField(
        max_length=150,
        widget=forms.FileInput(attrs={"accept": _TABLES}),
        help_text="A table in CSV, Excel or JSON with the columns id and predictions, best phrase first.",
    )
