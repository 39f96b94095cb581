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
    submitted_at: datetime | None
    last_active_at: datetime
    study_is_open: bool
    operation_was_applied: bool


_LOCK = "SELECT 1 FROM studyapp_assignment WHERE id = %s FOR UPDATE"
_READ = """
    SELECT item.kind, item.version, judgment.verdict, COALESCE(judgment.comment, ''),
        review.submitted_at, review.last_active_at,
        (SELECT is_open FROM studyapp_study
            WHERE id = (SELECT study_id FROM studyapp_participant WHERE id = review.judge_id)),
        EXISTS (SELECT 1 FROM studyapp_judgmentevent WHERE item_id = item.id AND operation = %s)
    FROM studyapp_item item
    JOIN studyapp_assignment review ON review.id = item.assignment_id
    LEFT JOIN studyapp_judgment judgment ON judgment.item_id = item.id
    WHERE item.id = %s
"""
# A researcher's note on why a phrase was nonsense lasts as long as that verdict.
_STORE = """
    INSERT INTO studyapp_judgment AS stored (item_id, verdict, comment, cause, judged_at)
    VALUES (%s, %s, %s, '', %s)
    ON CONFLICT (item_id) DO UPDATE
    SET verdict = excluded.verdict, comment = excluded.comment, judged_at = excluded.judged_at,
        cause = CASE WHEN stored.verdict = excluded.verdict THEN stored.cause ELSE '' END
"""
_LOG = """
    INSERT INTO studyapp_judgmentevent (item_id, operation, version, verdict, comment, active_ms, created_at)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""
_ADD_TIME = "UPDATE studyapp_assignment SET active_ms = active_ms + %s, last_active_at = %s WHERE id = %s"


class Event(NamedTuple):
    item_id: int
    operation: str
    version: int
    verdict: str  # empty for an undo
    comment: str
    active_ms: int
    at: datetime


def lock_and_read(assignment_id: int, item_id: int, operation: str) -> Stored:
    """The review's row lock puts its saves and its submission in one order; SQLite has one writer anyway."""
    lock = [(_LOCK, [assignment_id])] if connection.features.has_select_for_update else []
    row = sql.in_one_trip(*lock, (_READ, [operation, item_id]))
    if row is None:
        raise Http404("This phrase has just been removed.")
    return Stored(*row)


def write(event: Event, assignment_id: int, review_ms: int) -> None:
    """Make the event's verdict the item's, log it, and add `review_ms` to the review's time."""
    sql.in_one_trip(
        ("UPDATE studyapp_item SET version = %s WHERE id = %s", [event.version, event.item_id]),
        (_STORE, [event.item_id, event.verdict, event.comment, event.at])
        if event.verdict
        else ("DELETE FROM studyapp_judgment WHERE item_id = %s", [event.item_id]),
        (_LOG, event),
        (_ADD_TIME, [review_ms, event.at, assignment_id]),
    )
