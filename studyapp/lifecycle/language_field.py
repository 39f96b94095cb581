"""The form field for a study's languages. Like the other lists, its value travels as text: "en, fr"."""

from collections.abc import Sequence
from typing import Any

from django import forms

from extractor import languages


def _as_text(codes: Any) -> str:
    return codes if isinstance(codes, str) else ", ".join(sorted(codes or ()))


class LanguageBoxes(forms.CheckboxSelectMultiple):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return _as_text(super().value_from_datadict(data, files, name))

    def format_value(self, value: Any) -> list[str]:
        return _as_text(value).split(", ")


class LanguagesField(forms.ChoiceField):
    widget = LanguageBoxes

    def offer(self, stored: Sequence[str]) -> None:
        """A study keeps a language whose plug-in has gone, until its admin takes the tick away."""
        self._names = {code: languages.name_of(code) for code in languages.codes()}
        gone = [code for code in stored if code not in self._names]
        self._names |= {code: f"{languages.name_of(code)} (not installed)" for code in gone}
        self.choices = list(self._names.items())

    def prepare_value(self, value: Any) -> str:
        return _as_text(value)

    def clean(self, value: Any) -> list[str]:
        entries = filter(None, _as_text(value).split(", "))
        try:
            chosen = {entry if entry in self._names else languages.parse(entry) for entry in entries}
        except languages.UnknownLanguage as error:
            raise forms.ValidationError(str(error)) from None
        return [code for code in self._names if code in chosen]
