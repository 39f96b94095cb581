import re
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.urls import reverse

from extractor.errors import KeyjuryError
from studyapp.management.database import DatabaseCommand


class Command(DatabaseCommand):
    help = "Add an exported study to this installation, closed, and print its short name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip", help="a file from `keyjury export`")
        parser.add_argument(
            "--slug", help="its short name; by default the one it had, numbered if that is taken"
        )

    def handle(self, *args: Any, file: Path, slug: str | None, **options: Any) -> None:
        from studyapp.lifecycle.importing import import_study

        if slug is not None and not re.fullmatch(r"[-a-zA-Z0-9_]{1,50}", slug):
            raise KeyjuryError("--slug takes up to 50 letters, digits, hyphens and underscores.")
        study = import_study(file, slug, self.progress)
        self.progress(f"Imported. Its results are at {reverse('results', args=[study.slug])}")
        self.stdout.write(study.slug)
