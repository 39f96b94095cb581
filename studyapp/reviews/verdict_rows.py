"""The reads and writes of one save. The rules are in `judging`."""

from datetime import datetime
from typing import NamedTuple

from django.db import connection
from django.http import Http404

from studyapp.core import sql


class Stored(NamedTuple):
    """What the database holds on an item, its review and its study."""

    kind: str
    version: int
    verdict: str | None
    comment: str
    correction: str
    same_as: str  # an item's public id
    submitted_at: datetime | None
    last_active_at: datetime
    study_is_open: bool
    terms_have_changed: bool
    operation_was_applied: bool
    study_verdicts: str  # as JSON


_LOCK = "SELECT 1 FROM studyapp_assignment WHERE id = %s FOR UPDATE"
# While a document is not ready, any list that it has is about to be replaced.
_READ = """
    SELECT item.kind, item.version, judgment.verdict, COALESCE(judgment.comment, ''),
        COALESCE(judgment.correction, ''), COALESCE(judgment.same_as_item, ''),
        review.submitted_at, review.last_active_at,
        (SELECT is_open FROM studyapp_study
            WHERE id = (SELECT study_id FROM studyapp_participant WHERE id = review.judge_id)),
        (SELECT consent_version <> (SELECT terms_version FROM studyapp_study WHERE id = judge.study_id)
            FROM studyapp_participant judge WHERE id = review.judge_id),
        EXISTS (SELECT 1 FROM studyapp_judgmentevent WHERE item_id = item.id AND operation = %s),
        (SELECT CAST(verdicts AS TEXT) FROM studyapp_study
            WHERE id = (SELECT study_id FROM studyapp_participant WHERE id = review.judge_id))
    FROM studyapp_item item
    JOIN studyapp_assignment review ON review.id = item.assignment_id
    LEFT JOIN studyapp_judgment judgment ON judgment.item_id = item.id
    WHERE item.id = %s AND 'ready' = (SELECT status FROM studyapp_document WHERE id = review.document_id)
"""
_STORE = """
    INSERT INTO studyapp_judgment
        (item_id, verdict, comment, correction, same_as_item, same_as, cause, judged_at)
    VALUES (%s, %s, %s, %s, %s, %s, {}, %s)
    ON CONFLICT (item_id) DO UPDATE
    SET verdict = excluded.verdict, comment = excluded.comment, judged_at = excluded.judged_at,
        cause = excluded.cause, correction = excluded.correction, same_as_item = excluded.same_as_item,
        same_as = excluded.same_as
"""
# A researcher's note on why a phrase is nonsense holds for every judge who finds it so.
_MARKED_CAUSE = """(
    SELECT COALESCE(MAX(cause), '') FROM studyapp_judgment WHERE item_id IN (
        SELECT id FROM studyapp_item WHERE phrase_id = (SELECT phrase_id FROM studyapp_item WHERE id = %s))
)"""
_LOG = """
    INSERT INTO studyapp_judgmentevent
        (item_id, operation, version, verdict, comment, correction, same_as_item, active_ms, created_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
"""
_ADD_TIME = "UPDATE studyapp_assignment SET active_ms = active_ms + %s, last_active_at = %s WHERE id = %s"


class Event(NamedTuple):
    item_id: int
    operation: str
    version: int
    verdict: str  # empty for an undo
    comment: str
    correction: str
    same_as: str
    active_ms: int
    at: datetime


def lock_and_read(assignment_id: int, item_id: int, operation: str) -> Stored:
    """The review's row lock puts its saves and its submission in one order; SQLite has one writer anyway."""
    lock = [(_LOCK, [assignment_id])] if connection.features.has_select_for_update else []
    row = sql.in_one_trip(*lock, (_READ, [operation, item_id]))
    if row is None:
        raise Http404("This phrase has just been removed.")
    return Stored(*row)


def write(event: Event, assignment_id: int, review_ms: int, same_as_text: str) -> None:
    """Make the event's verdict the item's, log it, and add `review_ms` to the review's time."""
    sql.in_one_trip(
        ("UPDATE studyapp_item SET version = %s WHERE id = %s", [event.version, event.item_id]),
        _judgment_of(event, same_as_text),
        (_LOG, event),
        (_ADD_TIME, [review_ms, event.at, assignment_id]),
    )


def _judgment_of(event: Event, same_as_text: str) -> sql.Statement:
    if not event.verdict:
        return "DELETE FROM studyapp_judgment WHERE item_id = %s", [event.item_id]
    cause, source = (_MARKED_CAUSE, [event.item_id]) if event.verdict == "nonsense" else ("''", [])
    said = event.verdict, event.comment, event.correction, event.same_as, same_as_text
    return _STORE.format(cause), [event.item_id, *said, *source, event.at]
