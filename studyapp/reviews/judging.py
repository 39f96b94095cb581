"""Storing verdicts and submitting a review."""

import uuid
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from extractor.readers.cleaning import clean_text
from studyapp.models import Assignment, Item, ItemKind, Judgment, JudgmentEvent
from studyapp.refusals import Locked, Refused
from studyapp.results import digests
from studyapp.reviews.progress import progress_of
from studyapp.studies.membership import require_open

MAX_COMMENT_LENGTH = 2_000
IDLE_AFTER_MS = 30_000  # a longer pause is not judging
MAX_ACTIVE_MS = 600_000  # for one save, whatever a client claims


@dataclass(frozen=True)
class Save:
    """A request to store a verdict, or with None to take it back."""

    verdict: str | None
    comment: str | None = None  # None keeps the comment that is there
    operation: str = field(
        default_factory=lambda: uuid.uuid4().hex
    )  # a retry repeats it, and is applied once
    version: int | None = None  # the item's version as the sender knew it; None overwrites any
    active_ms: int | None = None  # None: the time since the review's last save


@dataclass(frozen=True)
class ItemState:
    id: uuid.UUID
    verdict: str | None
    comment: str
    version: int


class StaleVersion(Locked):
    code = "conflict"

    def __init__(self, current: ItemState) -> None:
        super().__init__("This phrase was judged elsewhere in the meantime, perhaps in another tab.")
        self.current = current


@transaction.atomic
def record_judgment(item: Item, save: Save) -> ItemState:
    """Apply a save at most once. When this returns, the verdict is on disk."""
    # The review's row lock puts its saves and its submission in one order.
    assignment = Assignment.objects.select_for_update().get(pk=item.assignment_id)
    before = _stored_state(item)
    if before.version and item.events.filter(operation=save.operation).exists():
        return before
    require_open(item.assignment.judge.study)
    if assignment.submitted_at and item.kind != ItemKind.EXTRA:
        raise Locked("This review was submitted, so its verdicts can no longer be changed.")
    if save.version not in (None, before.version):
        raise StaleVersion(before)

    comment = before.comment if save.comment is None else clean_text(save.comment).strip()
    after = ItemState(item.public_id, save.verdict, comment if save.verdict else "", before.version + 1)
    _store(item, before, after)
    _log(item, assignment, save, after)
    return after


@transaction.atomic
def submit_review(assignment: Assignment) -> None:
    """End a review, so that its verdicts count. Submitting twice changes nothing."""
    assignment.submitted_at = Assignment.objects.select_for_update().get(pk=assignment.pk).submitted_at
    if assignment.submitted_at:
        return
    require_open(assignment.judge.study)
    progress = progress_of(assignment)
    if not progress.required:
        raise Refused("This document has no phrases to judge yet.")
    if progress.left:
        raise Refused(f"Judge every phrase before you submit: {progress.left} of {progress.required} left.")
    assignment.submitted_at = timezone.now()
    assignment.save(update_fields=["submitted_at"])
    digests.refresh([assignment.pk])


def _stored_state(item: Item) -> ItemState:
    row = Item.objects.values_list("judgment__verdict", "judgment__comment", "version").get(pk=item.pk)
    return ItemState(item.public_id, row[0], row[1] or "", row[2])


def _store(item: Item, before: ItemState, after: ItemState) -> None:
    Item.objects.filter(pk=item.pk).update(version=after.version)
    judgment = Judgment.objects.filter(item=item)
    if after.verdict is None:
        judgment.delete()
    elif before.verdict is None:
        Judgment.objects.create(item=item, verdict=after.verdict, comment=after.comment)
    else:
        cause = F("cause") if after.verdict == before.verdict else ""
        judgment.update(verdict=after.verdict, comment=after.comment, cause=cause, judged_at=timezone.now())


def _log(item: Item, assignment: Assignment, save: Save, state: ItemState) -> None:
    """Add the save to the history, and its time to the review's, which covers required phrases only."""
    now = timezone.now()
    if save.active_ms is None:
        pause = int((now - assignment.last_active_at).total_seconds() * 1000)
        active_ms = pause if 0 <= pause <= IDLE_AFTER_MS else 0
    else:
        active_ms = min(save.active_ms, MAX_ACTIVE_MS)
    JudgmentEvent.objects.create(
        item=item,
        operation=save.operation,
        version=state.version,
        verdict=state.verdict or "",
        comment=state.comment,
        active_ms=active_ms,
    )
    assignment.last_active_at = now
    if item.kind != ItemKind.EXTRA:
        assignment.active_ms += active_ms
    assignment.save(update_fields=["last_active_at", "active_ms"])
