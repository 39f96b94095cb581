"""The database's format, named by its migrations, and the models as they were in that format."""

import contextlib
from collections.abc import Collection, Iterator

from django.conf import settings
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from filelock import FileLock

from extractor.errors import KeyjuryError

#: An app's label and a migration's name.
Step = tuple[str, str]

_LOCK_NUMBER = 0x6B65796A  # any number that other programs on the database do not use


def applied_steps() -> list[Step]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def pending_migrations() -> list[tuple[Migration, bool]]:
    executor = MigrationExecutor(connection)
    return executor.migration_plan(executor.loader.graph.leaf_nodes())


def refuse_newer(steps: Collection[Step], what: str) -> None:
    if unknown := sorted(set(steps) - set(MigrationLoader(None).disk_migrations)):
        raise KeyjuryError(
            f"{what} was written by a newer version of keyjury (it has the migration "
            f"{'.'.join(unknown[0])}). Upgrade keyjury."
        )


def models_after(steps: Collection[Step]) -> dict[str, type[Model]]:
    """Return the model of every table that these migrations make, by table name."""
    if not steps:
        return {}
    state = MigrationLoader(None, replace_migrations=False).project_state(list(steps))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def build(steps: Collection[Step]) -> None:
    """Apply exactly these migrations to an empty database."""
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(
        [], plan=[(each, False) for each, _ in everything if (each.app_label, each.name) in steps]
    )


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep programs that start together from changing the format together."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "upgrade.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_NUMBER])
