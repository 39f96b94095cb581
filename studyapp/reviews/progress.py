"""How far a review has come, always derived from its verdicts."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from studyapp.models import Assignment, Document, Item, ItemKind


@dataclass(frozen=True)
class Progress:
    judged: int = 0
    required: int = 0

    @property
    def left(self) -> int:
        return self.required - self.judged

    @property
    def complete(self) -> bool:
        return self.required > 0 and self.left == 0


# While a document is not ready, any list that it has is about to be replaced.
_PRESENT = Item.objects.filter(assignment__document__status=Document.Status.READY)


def required_items(assignment: Assignment) -> QuerySet[Item]:
    return _PRESENT.filter(assignment=assignment).exclude(kind=ItemKind.EXTRA).order_by("position")


def extra_items(assignment: Assignment) -> QuerySet[Item]:
    return _PRESENT.filter(assignment=assignment, kind=ItemKind.EXTRA).order_by("position")


def progress_of(assignment: Assignment) -> Progress:
    return progress_of_each([assignment])[assignment.pk]


def progress_of_each(assignments: Iterable[Assignment]) -> dict[int, Progress]:
    progress = {assignment.pk: Progress() for assignment in assignments}
    items = _PRESENT.filter(assignment__in=list(progress)).exclude(kind=ItemKind.EXTRA)
    for row in items.values("assignment").annotate(judged=Count("judgment"), required=Count("pk")):
        progress[row["assignment"]] = Progress(row["judged"], row["required"])
    return progress
