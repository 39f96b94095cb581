"""Open a backup, and pour it into an empty database."""

import contextlib
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Model

from extractor.errors import KeyjuryError
from studyapp.operations import backups, schema
from studyapp.operations.backups import rows

_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, TypeError, ValueError,
    AttributeError, OverflowError, ValidationError, IntegrityError,
)  # fmt: skip


class Backup:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._opened() as archive:
            manifest = json.loads(archive.read(backups.MANIFEST))
            if manifest["format"] != backups.FORMAT:
                raise ValueError(manifest["format"])
            if manifest["format_version"] > backups.FORMAT_VERSION:
                raise KeyjuryError(f"{path} was written by a newer version of keyjury. Upgrade keyjury.")
            self._steps = [(str(app), str(name)) for app, name in manifest["migrations"]]
            schema.refuse_newer(self._steps, str(path))
            self._tables = manifest["tables"]
            self.secret_key = archive.read(backups.SECRET).decode()
            if not (self._steps and self.secret_key.strip()):
                raise ValueError("empty")

    def pour(self, progress: Callable[[str], None]) -> None:
        """Build the tables in the backup's format, and fill them."""
        schema.build(self._steps)
        models = schema.models_after(self._steps)
        with self._opened() as archive, transaction.atomic(), connection.cursor() as cursor:
            progress(f"Restoring {sum(table['rows'] for table in self._tables.values()):,} rows.")
            if connection.vendor == "postgresql":  # the migrations made some of them immediate
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            for table in models:  # of rows that a migration made
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
            for model in models.values():
                self._fill(archive, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)
            connection.check_constraints()

    def _fill(self, archive: zipfile.ZipFile, model: type[Model]) -> None:
        table = model._meta.db_table
        try:
            with archive.open(backups.table_member(table)) as lines:
                count = rows.load(model, self._tables[table]["columns"], lines)
        except DataError as error:
            cause = str(error).partition("\n")[0]
            raise KeyjuryError(
                f"This database refuses a row of {table}: {cause}. Nothing was changed. "
                "Correct that row in the old installation, and back it up again."
            ) from None
        if count != self._tables[table]["rows"]:
            raise ValueError(table)

    @contextlib.contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._path) as archive:
                yield archive
        except _DAMAGE:
            raise KeyjuryError(
                f"{self._path} is damaged, or is not a file from `keyjury backup`. Nothing was changed. "
                "Try another backup; a study's export goes to `keyjury import`."
            ) from None
