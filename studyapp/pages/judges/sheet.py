"""A page of a judge's list as a plain form. The judging script takes the same markup as its data."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db import transaction
from django.db.models import QuerySet
from django.utils.html import format_html_join
from django.utils.safestring import SafeString, mark_safe

from analysis.study.verdicts import Scale
from analysis.wording import listed
from extractor.phrases import phrase_key
from studyapp.models import Assignment, Item, ItemKind
from studyapp.reviews.amendments import MAX_WORDING_LENGTH
from studyapp.reviews.contexts import Context, contexts_of
from studyapp.reviews.judging import IDLE_AFTER_MS, MAX_COMMENT_LENGTH, Save, StaleVersion, record_judgment

PAGE_SIZE = 100
_COLUMNS = ("verdict", "comment", "correction", "same_as_item")  # of an `Answer`


class Answer(NamedTuple):
    verdict: str = ""
    comment: str = ""
    correction: str = ""
    same_as: str = ""  # another item's public id; as it was typed, if the list has no such phrase

    def in_words(self, scale: Scale) -> str:
        notes = {
            f"the comment “{self.comment}”": self.comment,
            f"the wording “{self.correction}”": self.correction,
        }
        said = [text for text, value in (notes | {"a phrase that it repeats": self.same_as}).items() if value]
        verdict = f"“{scale[self.verdict].label}”" if self.verdict else "no verdict"
        return f"{verdict}, with {listed(said)}" if said else verdict


class Unsaved(NamedTuple):
    """What the judge entered for a phrase, to be shown again."""

    answer: Answer
    version: int | None
    reason: str = ""


@dataclass(frozen=True)
class Entry:
    item: Item
    scale: Scale
    wordings: Mapping[str, str]
    contexts: list[Context]
    answer: Answer
    version: int | None
    warning: str = ""

    @property
    def same_as(self) -> str:
        return self.wordings.get(self.answer.same_as, self.answer.same_as)

    @property
    def choices(self) -> SafeString:
        """The radio buttons, which a loop in the template would build anew for every phrase."""
        return mark_safe(_choices(self.answer.verdict, self.scale).replace("<id>", str(self.item.public_id)))


@lru_cache(maxsize=256)
def _choices(chosen: str, scale: Scale) -> str:
    markup = '<label class="choice"><input type="radio" name="verdict-<id>" value="{}"{}>{}</label>'
    rows = ((verdict.key, " checked" * (verdict.key == chosen), verdict.label) for verdict in scale)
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


def wordings_of(assignment: Assignment) -> dict[str, str]:
    """Each phrase of the review, by its item's public id."""
    rows = assignment.items.exclude(kind=ItemKind.INSTRUCTED).order_by("position")
    return {str(public_id): text for public_id, text in rows.values_list("public_id", "phrase__text")}


def entries_of(page: Page, assignment: Assignment, unsaved: Mapping[int, Unsaved]) -> list[Entry]:
    study, answers = assignment.judge.study, {item: _answer(item) for item in page}
    text, scale = assignment.document.text if study.show_context else "", study.scale
    wordings = wordings_of(assignment) if unsaved or any(each.same_as for each in answers.values()) else {}
    return [
        Entry(
            item,
            scale,
            wordings,
            contexts_of(item.phrase, text, language=assignment.document.language) if text else [],
            *unsaved.get(item.pk, (answer, item.version)),
        )
        for item, answer in answers.items()
    ]


def fits(page: Page, form: Mapping[str, str]) -> bool:
    """Whether the form is of this page's list."""
    named = {name.removeprefix("verdict-") for name in form if name.startswith("verdict-")}
    return not named or any(str(item.public_id) in named for item in page)


def changes_in(page: Page, form: Mapping[str, str], review: Assignment) -> dict[Item, Unsaved]:
    """What the judge changed. Whatever they left alone takes the value that is stored now."""
    changes, wordings = {}, wordings_of(review)
    for item in page:
        if f"comment-{item.public_id}" in form or f"verdict-{item.public_id}" in form:
            change = _change(item, form, review, wordings)
            if change.answer != _answer(item):
                changes[item] = change
    return changes


@transaction.atomic
def save_sheet(changes: Mapping[Item, Unsaved], elapsed_ms: int, review: Assignment) -> dict[int, Unsaved]:
    """Store the changes, and return by item those that need another look."""
    active_ms = min(max(elapsed_ms, 0) // max(len(changes), 1), IDLE_AFTER_MS)
    unsaved, wordings = {}, wordings_of(review)
    for item, (answer, version, _) in changes.items():
        if fault := _fault_in(answer, wordings):
            unsaved[item.pk] = Unsaved(answer, version, fault)
            continue
        try:
            record_judgment(item, Save(**answer._asdict(), version=version, active_ms=active_ms))
        except StaleVersion as stale:
            stored = Answer(*(getattr(stale.current, name) or "" for name in Answer._fields))
            if stored != answer:
                theirs = stored.in_words(review.judge.study.scale)
                reason = f"Another tab has saved {theirs} meanwhile. Save again to replace that with yours."
                unsaved[item.pk] = Unsaved(answer, stale.current.version, reason)
    return unsaved


def _fault_in(answer: Answer, wordings: Mapping[str, str]) -> str:
    if not answer.verdict:
        return f"A {'comment' if answer.comment else 'suggestion'} is saved with a verdict. Choose one."
    if answer.same_as and answer.same_as not in wordings:
        return f"No other phrase of your list reads “{answer.same_as}”."
    return ""


def _change(item: Item, form: Mapping[str, str], review: Assignment, wordings: Mapping[str, str]) -> Unsaved:
    """A change that does not collide with a newer one starts from the newer version."""
    verdict, seen = form.get(f"verdict-{item.public_id}", ""), form.get(f"version-{item.public_id}", "")
    version = int(seen) if seen.isdecimal() and len(seen) < 10 else None
    stored = _answer(item)
    shown = stored if version in (None, item.version) else _answer_at(item, version)
    mine = Answer(
        verdict if verdict in review.judge.study.scale.keys else shown.verdict,
        form.get(f"comment-{item.public_id}", "").strip()[:MAX_COMMENT_LENGTH],
        form.get(f"correction-{item.public_id}", shown.correction).strip()[:MAX_WORDING_LENGTH],
        _twin(item, form.get(f"same-{item.public_id}"), shown.same_as, wordings, review.document.language),
    )
    fields = list(zip(mine, shown, stored, strict=True))
    merged = Answer(*(theirs if _same(own, old) else own for own, old, theirs in fields))
    collides = any(len({own, old, theirs}) == 3 and not _same(own, old) for own, old, theirs in fields)
    return Unsaved(merged, version if collides else item.version)


def _twin(item: Item, typed: str | None, shown: str, wordings: Mapping[str, str], language: str) -> str:
    if typed is None or typed == wordings.get(shown):
        return shown
    key_of = partial(phrase_key, language=language)
    others = (other for other, text in wordings.items() if key_of(text) == key_of(typed))
    return typed.strip() and next((other for other in others if other != str(item.public_id)), typed.strip())


def _same(entered: str, shown: str) -> bool:
    """A text box drops the line breaks of a comment that came through the API."""
    return entered in (shown, "".join(shown.splitlines()))


def _answer_at(item: Item, version: int | None) -> Answer:
    return Answer(*item.events.filter(version=version or 0).values_list(*_COLUMNS).first() or ())


def _answer(item: Item) -> Answer:
    return Answer(*attrgetter(*_COLUMNS)(item.judgment)) if hasattr(item, "judgment") else Answer()
