"""How long a review of this study takes, for someone who considers joining."""

from statistics import median
from typing import NamedTuple

from studyapp.models import Assignment, Origin, Study
from studyapp.studies import list_size

_FEWEST, _LATEST = 5, 200


class Duration(NamedTuple):
    minutes: int
    measured: bool


def duration_of(study: Study) -> Duration:
    """The median of the latest reviews, or until there are some, an estimate for a document of its kind."""
    reviews = Assignment.objects.filter(
        judge__study=study, round=1, submitted_at__isnull=False, active_ms__gt=0
    )
    times = (
        reviews.exclude(document__origin=Origin.PRACTICE).order_by("-pk").values_list("active_ms", flat=True)
    )
    if len(latest := times[:_LATEST]) >= _FEWEST:
        return Duration(max(round(median(latest) / 60_000), 1), True)
    shared = study.documents.filter(origin=Origin.SHARED).values_list("words", flat=True)
    words = round(median([*filter(None, shared[:_LATEST])] or [list_size.TYPICAL_WORDS]))
    phrases = list_size.list_size(study.list_policy, study.top_n, words, list_size.TYPICAL_CANDIDATES)
    return Duration(list_size.minutes(phrases * study.extractors.count()), False)
