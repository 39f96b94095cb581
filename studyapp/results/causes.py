"""A researcher's finding on why a phrase was nonsense."""

from collections.abc import Mapping
from uuid import UUID

from django.db import transaction

from studyapp.core.refusals import Refused
from studyapp.models import Cause, Item, Judgment, Study, Verdict


@transaction.atomic
def mark_causes(study: Study, causes: Mapping[UUID, str]) -> int:
    """Mark, or with "" unmark, items' phrases for all judges who found them nonsense; count the changes."""
    if not set(causes.values()) <= {"", *Cause.values}:
        raise Refused("A cause is text conversion, sentence boundary or other.")
    items = Item.objects.filter(public_id__in=causes, assignment__judge__study=study)
    nonsense = Judgment.objects.filter(verdict=Verdict.NONSENSE)
    changed = [
        (phrase, causes[item])
        for item, phrase, cause in items.values_list("public_id", "phrase", "judgment__cause")
        if causes[item] != cause
    ]
    return sum(nonsense.filter(item__phrase=phrase).update(cause=cause) for phrase, cause in changed)
