"""Choosing a study's extractors."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib.auth.models import User

from extractor import registry
from studyapp.documents.intake import content_of
from studyapp.models import Artifact, ExtractorConfig, Source, Study
from studyapp.pages.fields import SeveralFilesField
from studyapp.studies import extractors

Choices = dict[str, tuple[str, Callable[[], ExtractorConfig]]]  # value -> label, and how to get it

_SOURCE_LABELS = {
    Source.TRAINED: "a trained model",
    Source.PREDICTIONS: "an uploaded predictions file",
    Source.AUTHORS: "the paper’s own keywords as a reference, where it lists any",
}


class ExtractorsForm(forms.Form):
    chosen = forms.MultipleChoiceField(
        label="Choose one, or several for a blind comparison",
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    specs = forms.CharField(
        label="Other models",
        widget=forms.Textarea(attrs={"rows": 2}),
        required=False,
        help_text=(
            "One a line, as the command line takes them, with an optional name first: “pke:YAKE”, or "
            "“diverse = embedrank,mmr=0.5”. Site admins may also name a trained folder or an llm."
        ),
    )
    service = forms.CharField(
        label="Address of an HTTP extractor",
        widget=forms.URLInput,
        required=False,
        help_text="It receives each document’s text, and the consent page says so.",
    )
    predictions = SeveralFilesField(
        label="Predictions files",
        required=False,
        help_text='Lines of {"id", "predictions": [...]}; an id is a shared document’s id or file name.',
    )

    def __init__(self, *args: Any, study: Study, user: User, frozen: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user, self._frozen = user, frozen
        self._present = list(study.extractors.all()) if study.pk else []
        self._choices = self._present_choices() if frozen else self._new_choices() | self._present_choices()
        chosen = self.fields["chosen"]
        assert isinstance(chosen, forms.MultipleChoiceField)
        chosen.choices = [(value, label) for value, (label, _) in self._choices.items()]
        chosen.initial = list(self._present_choices()) if study.pk else [registry.DEFAULT_MODEL]
        chosen.disabled = frozen
        if not user.is_superuser:
            del self.fields["service"]

    def configs(self) -> list[ExtractorConfig]:
        """What was chosen. It may store artifacts and refuse, so call it in the transaction that saves."""
        if self._frozen:
            return self._present
        configs = [self._choices[value][1]() for value in self.cleaned_data["chosen"]]
        configs += [self._typed(line) for line in self.cleaned_data["specs"].splitlines() if line.strip()]
        if url := self.cleaned_data.get("service"):
            configs.append(extractors.model_config(f"http,url={json.dumps(url)}"))
        for upload in self.cleaned_data["predictions"]:
            configs.append(extractors.upload_predictions(*content_of(upload)))
        return configs

    def _typed(self, line: str) -> ExtractorConfig:
        name, separator, spec = line.partition(" = ")
        if not separator or "=" in name:
            name, spec = "", line
        extractors.require_allowed(self._user, spec.strip())
        return extractors.model_config(spec.strip(), name.strip())

    def _new_choices(self) -> Choices:
        choices: Choices = {
            model.name: (f"{model.name}: {model.summary}", partial(extractors.model_config, model.name))
            for model in registry.available()
            if model.ready
        }
        for artifact in extractors.artifacts_for(self._user, Artifact.Kind.MODEL):
            label = f"{artifact.name}: {_SOURCE_LABELS[Source.TRAINED]}"
            choices[artifact.sha256] = (label, partial(extractors.trained_config, artifact))
        label = f"{extractors.AUTHORS}: {_SOURCE_LABELS[Source.AUTHORS]}"
        return choices | {extractors.AUTHORS: (label, extractors.authors_config)}

    def _present_choices(self) -> Choices:
        """The study's own rows, which keep the parameters and versions that they were added with."""
        summaries = {model.name: model.summary for model in registry.available()}
        choices: Choices = {}
        for config in self._present:
            about = _SOURCE_LABELS.get(Source(config.source)) or summaries.get(config.spec, config.spec)
            value = config.artifact_id if config.artifact_id not in (None, *choices) else config.name
            choices[str(value)] = (f"{config.name}: {about}", partial(lambda kept: kept, config))
        return choices
