"""A table of verdicts that were collected elsewhere, as a new, closed study."""

from collections.abc import Sequence
from pathlib import Path

from django.contrib.auth.models import User
from django.utils.text import slugify

from analysis.benchmark import datasets
from analysis.study.outside.conversion import OutsideStudy
from extractor.protocol import Progress
from studyapp.documents.bulk_sharing import scratch_folder, unpacked
from studyapp.lifecycle.drafts import require_free
from studyapp.lifecycle.importing import import_study
from studyapp.models import Study


def import_verdicts(
    table: Path,
    documents: Path,
    accept: Sequence[str],
    neither: Sequence[str],
    slug: str | None,
    progress: Progress = lambda message: None,
    admin: User | None = None,
) -> Study:
    """Without `slug` it is named after its dataset, and numbered if that is taken."""
    if slug:
        require_free(slug)
    with scratch_folder() as scratch, unpacked(documents) as dataset:
        progress("Reading the verdicts and their documents")
        wish = slug or slugify(datasets.load(dataset).name)[:50] or "imported"
        progress(OutsideStudy(table, dataset, accept, neither).write_export(scratch / "export.zip", wish))
        return import_study(scratch / "export.zip", slug, progress, admin)
