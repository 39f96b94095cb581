"""What every `keyjury` command shares."""

import argparse
import math
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from extractor.errors import KeyjuryError

_DJANGO_OPTIONS = {
    "version", "verbosity", "settings", "pythonpath", "traceback", "no_color", "force_color", "skip_checks"
}  # fmt: skip


class KeyjuryCommand(BaseCommand):
    """Prints results on standard output, and progress and refusals on standard error."""

    requires_system_checks: list[str] = []
    from_shell = False  # code that calls a command has its database ready

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        for action in parser._actions:
            if action.dest in _DJANGO_OPTIONS:
                action.help = argparse.SUPPRESS
        # The entry point consumes this option before the settings load; it is here for --help.
        parser.add_argument("--data-dir", metavar="DIR", help="the folder that holds all state")
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        self.from_shell = True
        try:
            super().run_from_argv(argv)
        except KeyjuryError as error:
            sys.exit(f"keyjury: {error}")
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            sys.exit(f"keyjury: {place}{error.strerror or error}.")

    def progress(self, message: str) -> None:
        self.stderr.write(message, style_func=str)


def agrees(question: str) -> bool:
    """Ask at a terminal. Elsewhere nobody could answer, so the command goes on."""
    return not sys.stdin.isatty() or input(f"{question} [y/N] ").strip().lower() in ("y", "yes")


def positive(text: str, most: float = math.inf) -> int:
    """The type of an argument that counts something."""
    if not text.isdecimal() or not 1 <= int(text) <= most:
        limit = f" to {most}" if most < math.inf else ""
        raise argparse.ArgumentTypeError(f"give a whole number from 1{limit}, not {text!r}")
    return int(text)
