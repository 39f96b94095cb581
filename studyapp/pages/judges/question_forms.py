from typing import Any
from uuid import UUID

from django import forms

from extractor.readers.cleaning import clean_text
from studyapp.reviews.ratings import SCALE, BlindList

MAX_ANSWER_LENGTH = 500


class BackgroundForm(forms.Form):
    """A study's background questions. A judge may leave out any of them."""

    def __init__(self, *args: Any, questions: list[dict[str, Any]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {f"question-{number}": _field(question) for number, question in enumerate(questions, 1)}

    def answers(self) -> dict[str, str]:
        given = {str(self.fields[name].label): answer for name, answer in self.cleaned_data.items()}
        return {question: clean_text(answer) for question, answer in given.items() if answer}


def _field(question: dict[str, Any]) -> forms.Field:
    if not question.get("choices"):
        return forms.CharField(label=question["text"], required=False, max_length=MAX_ANSWER_LENGTH)
    choices = [*((choice, choice) for choice in question["choices"]), ("", "I would rather not say")]
    # Without `initial`, the empty choice would start out ticked.
    return forms.ChoiceField(
        label=question["text"], required=False, choices=choices, initial=[], widget=forms.RadioSelect
    )


class RatingsForm(forms.Form):
    def __init__(self, *args: Any, lists: list[BlindList], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._lists = lists
        for blind in lists:
            self.fields[str(blind.id)] = forms.TypedChoiceField(
                label=f"How well does {blind.label.lower()} describe the document?",
                choices=[(rating, f"{rating} {word}") for rating, word in SCALE.items()],
                coerce=int,
                widget=forms.RadioSelect,
                error_messages={"required": "Rate this list too."},
            )

    def lists_and_fields(self) -> list[tuple[BlindList, forms.BoundField]]:
        return [(blind, self[str(blind.id)]) for blind in self._lists]

    def ratings(self) -> dict[UUID, int]:
        return {blind.id: self.cleaned_data[str(blind.id)] for blind in self._lists}
