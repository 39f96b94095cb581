"""Choosing a study's extractors."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from extractor import languages, registry
from studyapp.documents.intake import content_of
from studyapp.models import Artifact, ExtractorConfig, Source, Study
from studyapp.pages.fields import SeveralFilesField
from studyapp.studies import extractors
from studyapp.studies.languages import objection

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
            "“diverse = embedrank,mmr=0.5”. Site admins may also name a trained folder, an llm, or a "
            "Hugging Face model as “hf:NAME”."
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
        help_text="CSV, Excel or JSON with id and predictions; an id is a shared document’s id or file name.",
    )

    def __init__(self, *args: Any, study: Study, user: User, frozen: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._user, self._frozen = user, frozen
        self._present = list(study.extractors.all()) if study.pk else []
        self._choices = self._present_choices() if frozen else self._new_choices() | self._present_choices()
        #: What the page ticks. It sends these back as `offered`, and so tells its own changes from others'.
        self.present = list(self._present_choices())
        self.too_late: list[str] = []  # changes that came after the first verdict
        self.uploaded: list[str | None] = []  # the artifacts that `configs` has stored
        chosen = self.fields["chosen"]
        assert isinstance(chosen, forms.MultipleChoiceField)
        chosen.choices = [(value, label) for value, (label, _) in self._choices.items()]
        chosen.initial = self.present if study.pk else [registry.DEFAULT_MODEL]
        chosen.disabled = frozen
        if not user.is_superuser:
            del self.fields["service"]
        if self.is_bound and study.pk:
            self._merge(*args)

    def configs(self) -> list[ExtractorConfig]:
        """What was chosen. This reads files and may refuse, so call it before the transaction that saves."""
        if self._frozen:
            return self._present
        configs = [self._choices[value][1]() for value in self.cleaned_data["chosen"]]
        kept = {extractors.identity_of(config) for config in configs if config.pk}
        return configs + [each for each in self._additions() if extractors.identity_of(each) not in kept]

    def language_facts(self) -> dict[str, Any]:
        """For static/js/study-languages.js: each language's default, and what each choice cannot serve."""
        known = {
            model.name: ExtractorConfig(spec=model.name) for model in registry.available() if model.ready
        }
        known |= {value: get() for value, (_, get) in self._present_choices().items()}
        return {
            "defaults": {language.code: language.default_model for language in languages.working()},
            "byLanguage": registry.BY_LANGUAGE,
            "unserved": {
                value: [code for code in languages.codes() if objection(config, [code])]
                for value, config in known.items()
            },
        }

    def _merge(self, posted: QueryDict, files: MultiValueDict) -> None:
        """Apply the sender's own ticks to the extractors that the study has now."""
        ticked = posted.getlist("chosen")
        offered = posted.getlist("offered") or (self.present if ticked or not self._frozen else [])
        kept = [value for value in self.present if value in ticked or value not in offered]
        chosen = kept + [value for value in ticked if value not in (*offered, *kept)]
        self.data = posted.copy()
        self.data.setlist("chosen", chosen)
        if self._frozen:
            typed = [text for name in ("specs", "service") if (text := posted.get(name, "").strip())]
            self.too_late = ["your choice of extractors"] * (chosen != self.present)
            self.too_late += [f"“{each}”" for each in (*typed, *files.getlist("predictions"))]

    def _additions(self) -> Iterator[ExtractorConfig]:
        yield from (self._typed(line) for line in self.cleaned_data["specs"].splitlines() if line.strip())
        if url := self.cleaned_data.get("service"):
            yield extractors.model_config(f"http,url={json.dumps(url)}")
        for upload in self.cleaned_data["predictions"]:
            config = extractors.upload_predictions(*content_of(upload))
            self.uploaded.append(config.artifact_id)
            yield config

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


class AdditionForm(ExtractorsForm):
    """The same choices, less those that the study has."""

    def __init__(self, *args: Any, study: Study, user: User) -> None:
        super().__init__(*args, study=Study(), user=user, frozen=False)
        had = {value for row in study.extractors.values_list("name", "artifact") for value in row}
        offered = [(value, label) for value, (label, _) in self._choices.items() if value not in had]
        self.fields["chosen"] = forms.MultipleChoiceField(
            label="Models", choices=offered, widget=forms.CheckboxSelectMultiple, required=False
        )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Choose a model or a predictions file.")
