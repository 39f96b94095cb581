"""Write a backup from one moment of the database, while judges go on saving."""

import contextlib
import io
import json
import os
import zipfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from extractor.drafts import drafted
from extractor.errors import KeyjuryError
from studyapp.operations import backups, schema
from studyapp.operations.backups import rows


def write_backup(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.is_dir() or path.resolve() == connection.settings_dict["NAME"]:
        raise KeyjuryError(f"{path} cannot take the backup. Name a file of its own, such as backup.zip.")
    with drafted(path) as draft, draft.open("wb") as file:
        draft.chmod(0o600)
        _write_archive(file)
        file.flush()
        os.fsync(file.fileno())


def safety_copy(occasion: str) -> Path:
    path = safety_path(occasion, ".zip")
    write_backup(path)
    return path


def safety_path(occasion: str, suffix: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def _write_archive(file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive, _snapshot():
        steps = schema.applied_steps()
        if not steps:
            raise KeyjuryError(
                f"There is nothing to back up in {settings.DATA_DIR}. Check --data-dir and DATABASE_URL."
            )
        schema.refuse_newer(steps, "This database")
        models = schema.models_after(steps)
        manifest = {
            "format": backups.FORMAT,
            "format_version": backups.FORMAT_VERSION,
            "keyjury": version("keyjury"),
            "created_at": timezone.now().isoformat(),
            "migrations": steps,
            "tables": {table: _write_table(archive, model) for table, model in models.items()},
        }
        archive.writestr(backups.MANIFEST, json.dumps(manifest, indent=1))
        archive.writestr(backups.SECRET, settings.SECRET_KEY)


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> dict[str, Any]:
    member: Any = archive.open(backups.table_member(model._meta.db_table), "w", force_zip64=True)
    with io.BufferedWriter(member, buffer_size=1024 * 1024) as file:
        count = sum(1 for line in rows.dump(model) if file.write(line))
    return {"columns": list(rows.fields_of(model)), "rows": count}


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """Read every table as of one moment, and take no lock that a writer would wait for."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock
            try:
                yield
            finally:
                connection.rollback()
