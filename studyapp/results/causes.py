"""A researcher's finding on why a phrase was nonsense."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from studyapp.core import locks, stale
from studyapp.core.refusals import Refused
from studyapp.models import Assignment, Cause, Judgment, Study


class Marking(NamedTuple):
    changed: int  # rejections
    contested: dict[int, str]  # by phrase, the causes not stored: somebody else marked another meanwhile


@transaction.atomic
def mark_causes(study: Study, causes: Mapping[UUID, str], seen: Mapping[UUID, str]) -> Marking:
    """Mark, or with "" unmark, items' phrases for all judges who found them nonsense."""
    if not set(causes.values()) <= {"", *Cause.values}:
        raise Refused("A cause is text conversion, sentence boundary or other.")
    locks.lock_study(study)
    nonsense = Judgment.objects.filter(verdict="nonsense")
    named = nonsense.filter(item__public_id__in=causes, item__assignment__judge__study=study)
    locks.hold(Assignment.objects.filter(document__in=named.values("item__phrase__document")))
    wanted: dict[int, str] = {}
    contested: dict[int, str] = {}
    for item, phrase, stored in named.values_list("item__public_id", "item__phrase", "cause"):
        if stale.is_change(seen.get(item), causes[item], stored):
            (contested if stale.is_stale(seen.get(item), stored) else wanted)[phrase] = causes[item]
    changed = [nonsense.filter(item__phrase=phrase).update(cause=cause) for phrase, cause in wanted.items()]
    return Marking(sum(changed), contested)
