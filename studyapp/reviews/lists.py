"""Drawing up a judge's list: which phrases, in which order."""

import random
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, Max, QuerySet

from studyapp.core import locks
from studyapp.core.refusals import Refused
from studyapp.models import Assignment, Item, ItemKind, Order, Phrase, Study
from studyapp.reviews.checks import with_checks_and_repeats
from studyapp.reviews.progress import progress_of
from studyapp.studies.membership import require_taking_part

EXTRA_BATCH = 25


def draw_up_list(assignment: Assignment) -> None:
    """Store the phrases that the review requires, in this judge's order. The document is ready."""
    core = assignment.document.phrases.filter(rankings__rank__lte=F("rankings__run__list_size"))
    _append(assignment, with_checks_and_repeats(assignment, _in_order(core, assignment.judge.study)))


def extras_left(assignment: Assignment) -> QuerySet[Phrase]:
    """The candidates that this judge has not been shown."""
    shown = assignment.items.values("phrase")
    return assignment.document.phrases.filter(rankings__isnull=False).exclude(pk__in=shown)


@transaction.atomic
def offer_extras(assignment: Assignment) -> None:
    """Add the next batch of candidates beyond the core list, unless the last is still unfinished."""
    locks.lock_review(assignment)
    require_taking_part(assignment.judge)
    if not progress_of(assignment).complete:
        raise Refused("Judge the whole list first; the other candidates come after it.")
    if not assignment.items.filter(judgment=None).exists():
        batch = _in_order(extras_left(assignment), assignment.judge.study)[:EXTRA_BATCH]
        _append(assignment, [(phrase_id, ItemKind.EXTRA) for phrase_id in batch])


def _in_order(phrases: QuerySet[Phrase], study: Study) -> list[int]:
    """Pooled lists are always shuffled: ranked order would tell the extractors apart."""
    phrase_ids = list(dict.fromkeys(phrases.order_by("rankings__rank").values_list("pk", flat=True)))
    if study.order == Order.SHUFFLED or study.extractors.count() > 1:
        random.SystemRandom().shuffle(phrase_ids)
    return phrase_ids


def _append(assignment: Assignment, entries: Sequence[tuple[int, ItemKind]]) -> None:
    last = assignment.items.aggregate(last=Max("position"))["last"] or 0
    Item.objects.bulk_create(
        Item(assignment=assignment, phrase_id=phrase_id, kind=kind, position=position)
        for position, (phrase_id, kind) in enumerate(entries, last + 1)
    )
