"""The base of commands that use the database."""

from typing import Any

from django.db import DatabaseError, Error, InterfaceError, OperationalError

from extractor.errors import KeyjuryError
from studyapp.management.base import KeyjuryCommand
from studyapp.models import Study
from studyapp.operations.upgrade import prepare


class DatabaseCommand(KeyjuryCommand):
    """Finds the database migrated and set up, even in a new data folder."""

    migrates = True
    _from_shell = False  # code that calls a command has its database ready

    def run_from_argv(self, argv: list[str]) -> None:
        self._from_shell = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.migrates and self._from_shell:
                prepare(self.progress)
            return super().execute(*args, **options)
        except Error as error:
            if type(error) not in (DatabaseError, OperationalError, InterfaceError):
                raise
            cause = str(error).partition("\n")[0].rstrip(".")
            raise KeyjuryError(
                f"The database cannot be used: {cause}. "
                "Check DATABASE_URL or the data folder, and the free disk space."
            ) from None


def study_named(slug: str) -> Study:
    if study := Study.objects.filter(slug=slug).first():
        return study
    known = ", ".join(Study.objects.values_list("slug", flat=True)) or "none"
    raise KeyjuryError(f"There is no study “{slug}”. This installation has: {known}.")
