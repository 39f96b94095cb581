"""A study as a zip of tables, or its accepted phrases as a benchmark dataset. Each export is audited."""

from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from itertools import chain
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from analysis.study.export.records import Manifest
from analysis.study.export.writing import stream_export
from studyapp.core import audit
from studyapp.core.access import Visitor
from studyapp.core.refusals import Refused
from studyapp.lifecycle.export_options import Options
from studyapp.lifecycle.export_rows import StudyRows, reviews_of
from studyapp.models import Judgment, Study
from studyapp.results.people import judges_of
from studyapp.results.public_protocol import protocol_of


class Preview(NamedTuple):
    judges: int
    documents: int
    reviews: int
    verdicts: int
    unsubmitted_reviews: int


def preview(study: Study) -> Preview:
    """What an export holds unless it is asked for more."""
    reviews = reviews_of(study, Options())
    counts = reviews.aggregate(reviews=Count("pk"), documents=Count("document", distinct=True))
    return Preview(
        judges=judges_of(study).count(),
        verdicts=Judgment.objects.filter(item__assignment__in=reviews.values("pk")).count(),
        unsubmitted_reviews=reviews_of(study, Options(include_unsubmitted=True)).count() - counts["reviews"],
        **counts,
    )


def export_study(study: Study, options: Options, user: Visitor | None = None) -> Iterator[bytes]:
    audit.record(user, "study exported", study, **asdict(options))
    manifest = Manifest(
        keyjury_version=version("keyjury"),
        exported_at=timezone.now(),
        study=study.slug,
        simulated=study.simulated,
        **asdict(options),
    )
    return stream_export(manifest, protocol_of(study), StudyRows(study, options).tables())


def export_benchmark(study: Study, options: Options, user: Visitor | None = None) -> Iterator[bytes]:
    """Always with the documents' texts, without which nothing could be benchmarked."""
    from analysis.study.examples import benchmark_lines  # pandas, which the zip does without
    from analysis.study.selection import Filters, Selection
    from studyapp.results.frames import study_data

    selection = Selection(study_data(study), Filters(include_unsubmitted=options.include_unsubmitted))
    lines = benchmark_lines(selection)
    first = next(lines, None)
    if first is None:
        raise Refused("No document of this study has both a text and an accepted phrase yet.")
    audit.record(user, "study exported", study, as_benchmark=True, with_text=True)
    return map(str.encode, chain([first], lines))
