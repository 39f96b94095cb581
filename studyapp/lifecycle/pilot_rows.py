"""A pilot's reviews as rows of an export, and back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from pydantic_core import to_jsonable_python

from analysis.study.export import records
from analysis.study.export.writing import Batches, Row
from extractor.languages import ENGLISH
from studyapp.lifecycle.export_options import Options
from studyapp.models import PilotReview, Study

_LATER = {"asked": None, "language": ENGLISH}  # columns that the rows of older pilots lack


def with_pilots(
    tables: dict[type[records.Record], Batches], study: Study, options: Options
) -> dict[type[records.Record], Batches]:
    """A pilot's unsubmitted reviews are exported too: nobody can finish them."""
    reviews = PilotReview.objects.filter(pilot__in=list(study.pilots.all())).order_by("pk")
    hidden = {} if options.with_text else {"comment": None}

    def judgments() -> Iterator[list[Row]]:
        for rows in reviews.values_list("judgments", flat=True).iterator(20):
            yield [row | {name: row.get(name, old) for name, old in _LATER.items()} | hidden for row in rows]

    return tables | {
        records.JudgmentRecord: chain(tables[records.JudgmentRecord], judgments()),
        records.PilotReviewRecord: [list(reviews.values_list("record", flat=True))],
    }


def pilot_reviews(
    reviews: Iterable[Row], judgments: Iterable[Row], pilots: Mapping[int, int], judges: Mapping[str, int]
) -> list[PilotReview]:
    """Unsaved rows, for the reviews that have verdicts. The mappings lead to primary keys."""
    by_review = defaultdict(list)
    for row in judgments:
        by_review[_key(row)].append(row)
    return [
        PilotReview(
            pilot_id=pilots[review["pilot"]],
            judge_id=judges[review["judge"]],
            verdicts=len({row["judgment_id"] for row in rows if row["pilot_kind"] != "added"}),
            record=to_jsonable_python(review),
            judgments=to_jsonable_python(rows),
        )
        for review in reviews
        if (rows := by_review[_key(review)])
    ]


def _key(row: Row) -> tuple[object, ...]:
    return row["pilot"], row["judge"], row["document"], row["round"]
