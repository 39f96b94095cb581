"""The base of commands that use the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, Error, InterfaceError, OperationalError

from extractor.errors import KeyjuryError
from extractor.protocol import Progress
from studyapp.management.base import KeyjuryCommand
from studyapp.models import Study
from studyapp.operations.upgrade import prepare


class DatabaseCommand(KeyjuryCommand):
    """Finds the database migrated and set up, even in a new data folder."""

    migrates = True

    def execute(self, *args: Any, **options: Any) -> Any:
        with usable_database(self.progress if self.migrates and self.from_shell else None):
            return super().execute(*args, **options)


@contextmanager
def usable_database(progress: Progress | None) -> Iterator[None]:
    """Migrate it first, if there is `progress` to tell of that. A fault of the database is a refusal."""
    try:
        if progress:
            prepare(progress)
        yield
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
    known = ", ".join(Study.objects.filter(preview_of=None).values_list("slug", flat=True)) or "none"
    raise KeyjuryError(f"There is no study “{slug}”. This installation has: {known}.")
