"""A settings form that may be older than the study: only what its sender changed is applied."""

from typing import Any

from django.http import QueryDict

from extractor import languages
from studyapp.core import stale
from studyapp.lifecycle.editing import LIST_FIELDS
from studyapp.lifecycle.study_form import StudyForm, is_left_out


def shown_settings(form: StudyForm) -> dict[str, str]:
    """Each setting of an unbound form, as its field holds it."""
    return {field.name: _as_text(field.value()) for field in form}


class Merge:
    """`data` is the posted form as if its sender had made their changes on today's page."""

    def __init__(self, today: StudyForm, posted: QueryDict) -> None:
        self.data = posted.copy()
        self.conflicts: dict[str, str] = {}  # what somebody else has saved, in fields that both changed
        self.too_late: list[str] = []  # changes to what has been frozen since
        # A frozen page's fields are disabled, so they are not sent, and a tick that is missing is no change.
        has_lists = any(name in posted for name in LIST_FIELDS)
        for name, stored in shown_settings(today).items():
            field, seen = today[name], posted.get(f"seen-{name}")
            wanted = _as_text(field.field.widget.value_from_datadict(posted, {}, name))
            is_sent = name != "slug" and (has_lists or name not in LIST_FIELDS)
            if not is_sent or is_left_out(name, posted) or not stale.is_change(seen, wanted, stored):
                self.data[name] = stored
            elif field.field.disabled:
                self.too_late.append(f"“{field.label}” ({_in_words(field, wanted)})")
            elif stale.is_stale(seen, stored):
                self.conflicts[name] = _in_words(field, stored)


def _as_text(value: object) -> str:
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def _in_words(field: Any, value: str) -> str:
    if field.name == "languages":
        return languages.listed(value.split(", "))
    words = {"True": "on", "False": "off"} if field.widget_type == "checkbox" else {"": "nothing"}
    return str(dict(getattr(field.field, "choices", words)).get(value, value))
