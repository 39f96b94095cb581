"""Form fields for the parts of a protocol that are lists."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any
from urllib.parse import urlsplit

import pydantic
from django import forms

from analysis.study.protocol import Verdicts
from analysis.study.verdicts import DEFAULT_VERDICTS, MAX_VERDICTS, SIDES, key_of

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


class HostsField(forms.CharField):
    """Host names. Of a whole address, the host is kept."""

    def to_python(self, value: Any) -> str:
        entries = re.findall(r"[^\s,;]+", super().to_python(value) or "")
        return ", ".join(sorted(set(map(self._host, entries))))

    @staticmethod
    def _host(entry: str) -> str:
        with suppress(ValueError):
            bracketed = f"[{entry}]" if re.fullmatch(r"(\w*:){2,}\w*", entry) else entry  # IPv6
            host = urlsplit(entry if "//" in entry else f"//{bracketed}").hostname or ""
            if re.fullmatch(r"[\w.:-]+", host):
                return host
        raise forms.ValidationError("Give host names with a comma between, such as api.openai.com.")


class QuestionsField(forms.CharField):
    """A question a line, with any choices after it: "Your field? | biology | physics | other"."""

    widget = forms.Textarea(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return _joined([question["text"], *question.get("choices", [])] for question in value)

    def clean(self, value: Any) -> list[dict[str, Any]]:
        lines = (list(filter(None, line)) for line in _split(super().clean(self.prepare_value(value))))
        questions = [{"text": line[0], "choices": line[1:]} for line in lines]
        if len({question["text"] for question in questions}) < len(questions):
            raise forms.ValidationError("Two questions have the same wording.")
        return questions


class VerdictsField(forms.CharField):
    """A verdict a line: "Can't tell | neither | You do not know the field well enough. | unsure"."""

    widget = forms.Textarea(attrs={"rows": 7})
    _PARTS = ("label", "counts_as", "meaning", "key")

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list):
            return value
        return _joined([entry.get(part, "") for part in self._PARTS] for entry in value)

    def clean(self, value: Any) -> list[dict[str, str]]:
        lines = _split(super().clean(self.prepare_value(value)))
        if len(lines) > MAX_VERDICTS:
            raise forms.ValidationError(f"Give at most {MAX_VERDICTS} verdicts: each has a number key.")
        entries = [self._entry(line, number) for number, line in enumerate(lines, 1)] or DEFAULT_VERDICTS
        try:
            verdicts = pydantic.TypeAdapter(Verdicts).validate_python(entries)
        except pydantic.ValidationError as error:
            place, message = error.errors()[0]["loc"], error.errors()[0]["msg"].removeprefix("Value error, ")
            about = f"The {place[1]} of verdict {int(place[0]) + 1}" if place else "They cannot be told apart"
            raise forms.ValidationError(f"{about}: {message}.") from None
        if not self.disabled and not {"accept", "reject"} <= {verdict.counts_as for verdict in verdicts}:
            raise forms.ValidationError("A study needs a verdict that accepts, and one that rejects.")
        return [verdict.model_dump() for verdict in verdicts]

    def _entry(self, line: list[str], number: int) -> dict[str, str]:
        label, side, meaning, key = [*line, "", "", ""][:4]
        if side.lower() not in SIDES or any(line[4:]):
            raise forms.ValidationError(
                f"Verdict {number}: give its label, then accept, reject or neither, then its meaning and its "
                "key, with a bar between them."
            )
        key = key or key_of(label) or f"verdict_{number}"
        return {"key": key, "label": label, "meaning": meaning, "counts_as": side.lower()}


def _joined(lines: Iterable[Iterable[str]]) -> str:
    """A bar that is part of a wording has a backslash before it."""
    return "\n".join(
        " | ".join(" ".join(part.split()).replace("|", r"\|") for part in line) for line in lines
    )


def _split(text: str) -> list[list[str]]:
    lines = (re.split(r"(?<!\\)\|", line) for line in text.splitlines())
    return [parts for line in lines if any(parts := [part.strip().replace(r"\|", "|") for part in line])]
