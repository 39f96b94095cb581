"""A page of a judge's list as a plain form. The judging script takes the same markup as its data."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from studyapp.models import Assignment, Item, ItemKind, Verdict
from studyapp.reviews.checks import contexts_of_check
from studyapp.reviews.contexts import Context, contexts_of
from studyapp.reviews.judging import IDLE_AFTER_MS, MAX_COMMENT_LENGTH, Save, StaleVersion, record_judgment

PAGE_SIZE = 100


@dataclass(frozen=True)
class Entry:
    item: Item
    verdict: str
    comment: str
    contexts: list[Context]

    @property
    def choices(self) -> SafeString:
        """The radio buttons, which a loop in the template would build anew for every phrase."""
        return mark_safe(_choices(self.verdict).replace("{id}", str(self.item.public_id)))


@cache
def _choices(chosen: str) -> str:
    markup = '<label class="choice"><input type="radio" name="verdict-{{id}}" value="{}"{}>{}</label>'
    rows = ((value, " checked" * (value == chosen), label) for value, label in Verdict.choices)
    return format_html_join("", markup, rows)


def page_of(items: QuerySet[Item], number: str | None) -> Page:
    """The page asked for, or else the one where the first unjudged phrase is."""
    paginator = Paginator(items.select_related("phrase", "judgment"), PAGE_SIZE)
    if number is not None:
        return paginator.get_page(number)
    if paginator.num_pages == 1:
        return paginator.get_page(1)
    unjudged = items.filter(judgment=None).first()
    if unjudged is None:
        return paginator.get_page(paginator.num_pages)
    return paginator.get_page(items.filter(position__lt=unjudged.position).count() // PAGE_SIZE + 1)


def entries_of(page: Page, assignment: Assignment) -> list[Entry]:
    text = assignment.document.text if assignment.judge.study.show_context else ""
    return [Entry(item, *_answer(item), _contexts(item, text) if text else []) for item in page]


@transaction.atomic
def save_sheet(page: Page, form: Mapping[str, str], elapsed_ms: int) -> list[Item]:
    """Store what the form changed, and return the items that were judged otherwise in the meantime."""
    changes = [(item, answer) for item in page if (answer := _posted(item, form)) and answer != _answer(item)]
    active_ms = min(max(elapsed_ms, 0) // max(len(changes), 1), IDLE_AFTER_MS)
    stale = []
    for item, (verdict, comment) in changes:
        seen = form.get(f"version-{item.public_id}", "")
        version = int(seen) if seen.isdecimal() and len(seen) < 10 else None
        try:
            record_judgment(item, Save(verdict, comment, version=version, active_ms=active_ms))
        except StaleVersion:
            stale.append(item)
    return stale


def _contexts(item: Item, text: str) -> list[Context]:
    return contexts_of_check(item.phrase) if item.kind == ItemKind.CHECK else contexts_of(item.phrase, text)


def _answer(item: Item) -> tuple[str, str]:
    return (item.judgment.verdict, item.judgment.comment) if hasattr(item, "judgment") else ("", "")


def _posted(item: Item, form: Mapping[str, str]) -> tuple[str, str] | None:
    verdict = form.get(f"verdict-{item.public_id}", "")
    comment = form.get(f"comment-{item.public_id}", "").strip()[:MAX_COMMENT_LENGTH]
    return (verdict, comment) if verdict in Verdict.values else None
