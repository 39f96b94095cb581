"""Bring the database to this version's format."""

import contextlib
from collections.abc import Callable, Iterator

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

_LOCK_NUMBER = 0x6B65796A  # any number that other programs on the database do not use


def prepare(progress: Callable[[str], None]) -> None:
    """Migrate if need be, and make what a first start needs."""
    from studyapp.studies.first_start import set_up

    with one_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        set_up()


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep servers and workers that start together from migrating together."""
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
