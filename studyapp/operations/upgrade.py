"""Bring the database to this version's format."""

from collections.abc import Callable

from django.core.management import call_command

from studyapp.lifecycle.first_start import set_up
from studyapp.operations import schema
from studyapp.operations.backups.writing import safety_copy


def prepare(progress: Callable[[str], None]) -> None:
    """Migrate if need be, and make what a first start needs."""
    with schema.one_at_a_time():
        back_up_if_outdated(progress)
        migrate()
        set_up()


def back_up_if_outdated(progress: Callable[[str], None]) -> None:
    applied = schema.applied_steps()
    schema.refuse_newer(applied, "This database")
    if applied and schema.pending_migrations():
        progress("This version changes the database's format, so it is backed up first.")
        progress(f"The backup is {safety_copy('before-upgrade')}")


def migrate() -> None:
    if schema.pending_migrations():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True, no_backup=True)
