from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from studyapp.management.database import DatabaseCommand
from studyapp.operations.backups.restoring import restore


class Command(DatabaseCommand):
    help = "Make this installation a backup's, on SQLite or PostgreSQL."

    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a file from `keyjury backup`")
        parser.add_argument(
            "--overwrite",
            "--force",
            action="store_true",
            help="replace the data that is here, and keep a copy of it in the data folder",
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        restore(file, overwrite, self.progress)
        self.stdout.write(f"Restored {file}.")
