"""Form fields for the parts of a protocol that are lists."""

import re
from itertools import pairwise
from typing import Any

from django import forms

MAX_SEGMENTS = 20
MAX_WORDS = 10_000_000


class SegmentsField(forms.CharField):
    """Rising word counts, typed as "500, 2000, 10000" or "500 2,000 10,000"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        text = super().clean(self.prepare_value(value))
        numbers = re.findall(r"\d{1,3}(?:,\d{3}(?!\d))+|[^\s,;]+", text)
        if not all(re.fullmatch(r"[0-9,]{1,12}", number) for number in numbers):
            raise forms.ValidationError("Give whole numbers of words, such as 500, 2000, 10000.")
        limits = [int(number.replace(",", "")) for number in numbers]
        if not 0 < len(limits) <= MAX_SEGMENTS or any(a >= b for a, b in pairwise([0, *limits, MAX_WORDS])):
            raise forms.ValidationError(
                f"Give 1 to {MAX_SEGMENTS} rising numbers with a comma and a space between: 500, 2000, 10000."
            )
        return limits


class QuestionsField(forms.CharField):
    """A question a line, with any choices after it: "Your field? | biology | physics | other".

    A bar that is part of a wording has a backslash before it.
    """

    widget = forms.Textarea(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        lines = ([question["text"], *question.get("choices", [])] for question in value)
        return "\n".join(
            " | ".join(" ".join(part.split()).replace("|", r"\|") for part in line) for line in lines
        )

    def clean(self, value: Any) -> list[dict[str, Any]]:
        lines = (
            re.split(r"(?<!\\)\|", line) for line in super().clean(self.prepare_value(value)).splitlines()
        )
        parts = [[part.strip().replace(r"\|", "|") for part in line if part.strip()] for line in lines]
        questions = [{"text": line[0], "choices": line[1:]} for line in parts if line]
        if len({question["text"] for question in questions}) < len(questions):
            raise forms.ValidationError("Two questions have the same wording.")
        return questions
