"""A study as a zip of tables, or its accepted phrases as a benchmark dataset. Each export is audited."""

from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from itertools import chain

from django.utils import timezone

from analysis.study.export.records import Manifest
from analysis.study.export.writing import stream_export
from studyapp.core import audit
from studyapp.core.access import Visitor
from studyapp.core.refusals import Refused
from studyapp.lifecycle.export_options import Options
from studyapp.lifecycle.export_rows import StudyRows
from studyapp.lifecycle.pilot_rows import with_pilots
from studyapp.models import Document, Origin, Study
from studyapp.results.public_protocol import protocol_of


def preview(study: Study) -> dict[str, object]:
    """The dashboards' own counts, and what an export holds beyond them or lacks."""
    from analysis.study.effort import effort
    from analysis.study.left_out import in_words, left_out
    from analysis.study.selection import Selection
    from studyapp.results.frames import study_data

    selection = Selection(study_data(study))
    unready = study.documents.filter(origin=Origin.SHARED).exclude(status=Document.Status.READY)
    return {
        **effort(selection)._asdict(),
        "verdicts": len(selection.verdicts),
        "left_out": in_words(left_out(selection)),
        "unready": unready.count(),
    }


def export_study(study: Study, options: Options, user: Visitor | None = None) -> Iterator[bytes]:
    audit.record(user, "study exported", study, **asdict(options))
    manifest = Manifest(
        keyjury_version=version("keyjury"),
        exported_at=timezone.now(),
        study=study.slug,
        simulated=study.simulated,
        **asdict(options),
    )
    tables = StudyRows(study, options).tables()  # first, so that the protocol has every model that they name
    return stream_export(manifest, protocol_of(study), with_pilots(tables, study, options))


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
