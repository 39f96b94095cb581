import re
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.urls import reverse

from extractor.errors import KeyjuryError
from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Add an exported study, or verdicts collected elsewhere, as a closed study; print its short name."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="a zip from `keyjury export`, or a table of verdicts")
        add("--slug", help="its short name; by default the export's or dataset's, numbered if that is taken")
        add("--documents", type=Path, metavar="DATASET", help="the documents that the table names")
        for side, meaning in (
            ("accept", "accept a phrase"),
            ("neither", "count as neither; the rest reject"),
        ):
            add(
                f"--{side}",
                action="extend",
                nargs="+",
                default=[],
                metavar="KEY",
                help=f"its verdicts that {meaning}",
            )

    def handle(
        self, *args: Any, file: Path, slug: str | None, documents: Path | None, **options: Any
    ) -> None:
        from analysis.benchmark.datasets import is_table
        from studyapp.lifecycle.importing import import_study
        from studyapp.lifecycle.outside_verdicts import import_verdicts

        if slug is not None and not re.fullmatch(r"[-a-zA-Z0-9_]{1,50}", slug):
            raise KeyjuryError("--slug takes up to 50 letters, digits, hyphens and underscores.")
        if documents:
            study = import_verdicts(
                file, documents, options["accept"], options["neither"], slug, self.progress
            )
        elif options["accept"] or options["neither"] or is_table(file):
            raise KeyjuryError(
                "A table of verdicts needs its documents. Add --documents DATASET and --accept KEY."
            )
        else:
            study = import_study(file, slug, self.progress)
        self.progress(f"Imported. Its results are at {reverse('results', args=[study.slug])}")
        self.stdout.write(study.slug)
