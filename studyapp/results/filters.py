"""The query string of a dashboard, of a list of phrases and of the results route."""

from collections.abc import Sequence
from typing import Any

from django import forms

from analysis.benchmark.schutz import MatchKind
from analysis.study.vocabulary import CAUSES, DECILES
from extractor import languages
from studyapp.models import Study

_ANY = ("", "Any")
_SIDES = ("accept", "reject")


def _choices(values: Any) -> list[tuple[str, str]]:
    return [_ANY, *((value, value) for value in values)]


def _yes_or_no(label: str = "", yes: str = "", no: str = "") -> forms.TypedChoiceField:
    choices = [_ANY, ("true", yes), ("false", no)]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce="true".__eq__, empty_value=None, required=False
    )


def _day(label: str) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class _LanguageField(forms.CharField):
    """Takes a code or a name, and gives the code."""

    def to_python(self, value: Any) -> str:
        try:
            return languages.parse(text) if (text := super().to_python(value)) else ""
        except languages.UnknownLanguage as error:
            raise forms.ValidationError(str(error)) from None


class FilterForm(forms.Form):
    """The fields of `Filters`."""

    since = _day("From")
    until = _day("To")
    document_format = forms.CharField(label="Format", required=False, max_length=20)
    language = _LanguageField(required=False)
    authored = _yes_or_no("Authorship", "Judge is an author", "Judge is not")
    extractor = forms.ChoiceField(required=False)  # its choices are the study's
    include_unsubmitted = forms.BooleanField(label="Count unsubmitted reviews", required=False)
    held_out = forms.BooleanField(label="Leave out documents that an extractor learned from", required=False)

    def __init__(self, study: Study, query: Any) -> None:
        super().__init__(query)
        names = list(study.extractors.values_list("name", flat=True))
        self.fields["extractor"] = forms.ChoiceField(choices=_choices(names), required=False)
        if len(names) < 2:
            self.fields["extractor"].widget = forms.HiddenInput()

    def offer_formats(self, formats: Any) -> None:
        chosen = [self.data["document_format"]] if self.data.get("document_format") else []
        self.fields["document_format"].widget = forms.Select(choices=_choices(sorted({*formats, *chosen})))

    def offer_languages(self, codes: Sequence[str]) -> None:
        """Call it after `is_valid`."""
        chosen = self.cleaned_data.get("language")
        if len(codes) < 2 and not self.data.get("language"):
            del self.fields["language"]
            return
        if chosen:  # it may have been given by name
            self.data = {name: self.data[name] for name in self.data} | {"language": chosen}
        choices = {code: languages.name_of(code) for code in [*codes, chosen] if code}
        self.fields["language"].widget = forms.Select(choices=[_ANY, *choices.items()])

    def offer_held_out(self, applies: bool) -> None:
        if not (applies or self.data.get("held_out")):
            del self.fields["held_out"]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "This day is before the first. Swap the two.")

    @property
    def query(self) -> dict[str, str]:
        """The filters that are set, for links that keep them."""
        return {name: self.data[name] for name in self.fields if self.data.get(name)}


class SliceForm(forms.Form):
    """The fields of `Slice`."""

    side = forms.ChoiceField(choices=_choices(_SIDES), required=False)
    decile = forms.IntegerField(min_value=DECILES[0], max_value=DECILES[-1], required=False)
    top = forms.IntegerField(min_value=1, max_value=10_000, required=False)
    cause = forms.ChoiceField(choices=_choices(CAUSES), required=False)
    with_gold = _yes_or_no()
    match = forms.ChoiceField(choices=_choices(MatchKind), required=False)
    present = _yes_or_no()
    judge = forms.CharField(max_length=40, required=False)
    runs = forms.IntegerField(min_value=1, max_value=1_000_000, required=False)
    extra = _yes_or_no()
    written_in = _LanguageField(required=False)

    def __init__(self, study: Study, query: Any) -> None:
        super().__init__(query)
        self.fields["verdict"] = forms.ChoiceField(
            choices=_choices([*study.scale.keys, *_SIDES]), required=False
        )
        last = len(set(study.length_segments))
        self.fields["segment"] = forms.IntegerField(min_value=0, max_value=last, required=False)
        names = study.extractors.values_list("name", flat=True)
        self.fields["proposed_by"] = forms.ChoiceField(choices=_choices(names), required=False)

    @property
    def conditions(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
