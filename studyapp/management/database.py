"""The base of commands that use the database."""

from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.utils import DatabaseError

from extractor.errors import KeyjuryError
from studyapp.management.base import KeyjuryCommand
from studyapp.operations.upgrade import prepare


class DatabaseCommand(KeyjuryCommand):
    """Finds the database migrated and set up, even in a new data folder."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self._called_from_command_line:
                self.prepare()
            return super().execute(*args, **options)
        except DatabaseError as error:
            if type(error) not in (DatabaseError, OperationalError, InterfaceError):
                raise
            cause = str(error).partition("\n")[0].rstrip(".")
            raise KeyjuryError(
                f"The database cannot be used: {cause}. "
                "Check DATABASE_URL or the data folder, and the free disk space."
            ) from None

    def prepare(self) -> None:
        prepare(self.progress)
