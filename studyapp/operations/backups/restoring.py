"""Put a backup in the place of an installation: all of it, or nothing."""

import contextlib
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction

from extractor.drafts import drafted
from extractor.errors import KeyjuryError
from studyapp.core import audit, postgresql
from studyapp.operations import backups, schema, upgrade
from studyapp.operations.backups.reading import Backup
from studyapp.operations.backups.writing import safety_copy, safety_path

Progress = Callable[[str], None]

_MADE_BY_MIGRATING = {"django_migrations", "django_content_type", "auth_permission"}
_IN_USE = "This installation is running. Stop its servers and workers, then restore."


def restore(path: Path, overwrite: bool, progress: Progress) -> None:
    backup = Backup(path)
    with schema.one_at_a_time():
        holds_data = _holds_data()
        if holds_data and not overwrite:
            raise KeyjuryError(
                "This installation already holds data. Restore into an empty data folder or database, "
                "or add --overwrite to replace it."
            )
        emptied = _emptied_sqlite if connection.vendor == "sqlite" else _emptied_postgresql
        with emptied(holds_data, progress):
            backup.pour(progress)
        # Sign-in sessions and password links are signed with it.
        (settings.DATA_DIR / backups.SECRET).touch(mode=0o600)
        (settings.DATA_DIR / backups.SECRET).write_text(backup.secret_key)
        upgrade.migrate()
    postgresql.refresh_statistics()
    audit.record(None, "backup restored", path.name)


def _holds_data() -> bool:
    try:
        present = set(connection.introspection.table_names())
        tables = (present & set(connection.introspection.django_table_names())) - _MADE_BY_MIGRATING
        with connection.cursor() as cursor:
            return any(
                cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1").fetchone()
                for table in tables
            )
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        return True  # a damaged file, which may be why we are here


@contextlib.contextmanager
def _emptied_sqlite(keep_old: bool, progress: Progress) -> Iterator[None]:
    """Work on a new file, and swap it in once it is whole."""
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    _refuse_open_file(live)
    with drafted(live) as draft:
        connection.settings_dict["NAME"] = draft
        try:
            yield
        finally:
            connection.close()
            connection.settings_dict["NAME"] = live
        _refuse_open_file(live)
        if keep_old:
            progress(f"The former database is kept as {_set_aside(live)}")


def _refuse_open_file(path: Path) -> None:
    """Leaving WAL mode needs the file to itself, and folds the log into it."""
    with contextlib.closing(sqlite3.connect(path, timeout=1)) as probe:
        try:
            probe.execute("PRAGMA journal_mode=DELETE")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise KeyjuryError(_IN_USE) from None


def _set_aside(live: Path) -> Path:
    kept = safety_path("before-restore", ".sqlite3")
    for suffix in ("", "-wal", "-shm"):  # a damaged file may still have its log
        with contextlib.suppress(FileNotFoundError):
            shutil.move(f"{live}{suffix}", f"{kept}{suffix}")
    return kept


@contextlib.contextmanager
def _emptied_postgresql(keep_old: bool, progress: Progress) -> Iterator[None]:
    """Drop keyjury's tables in the transaction that makes them anew."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            raise KeyjuryError(_IN_USE)
        if keep_old:
            progress(f"The former data is kept in {safety_copy('before-restore')}")
        with transaction.atomic():
            for table in [*schema.models_after(schema.applied_steps()), "django_migrations"]:
                cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")
            yield
