from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from studyapp.core import audit
from studyapp.management.database import DatabaseCommand
from studyapp.operations import schema
from studyapp.operations.backups.writing import write_backup


class Command(DatabaseCommand):
    help = "Write the whole installation to one file; judges can go on working."

    migrates = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the backup, a zip")

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        write_backup(out)
        self.stdout.write(str(out))
        if not schema.pending_migrations():
            audit.record(None, "backup written", out.name)
