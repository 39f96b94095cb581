from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate

from extractor.errors import KeyjuryError
from studyapp.operations.upgrade import back_up_if_outdated


class Command(migrate.Command):
    help = "Back the database up and bring it to this version's format; other commands do so by themselves."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="migrate without a backup")

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["no_backup"] or options["plan"] or options["check_unapplied"]):
            try:
                back_up_if_outdated(lambda message: self.stderr.write(message, style_func=str))
            except KeyjuryError as error:
                raise CommandError(error) from None
        super().handle(*args, **options)
