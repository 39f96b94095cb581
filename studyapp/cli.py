"""The `keyjury` command: Django's management commands, with `--data-dir` and a short help."""

import argparse
import io
import os
import sys
from importlib.metadata import version
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="keyjury", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir", type=Path)
    options, arguments = parser.parse_known_args()
    if options.data_dir:
        os.environ["KEYJURY_DATA_DIR"] = str(options.data_dir.expanduser().resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "studyapp.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        _run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(arguments: list[str]) -> None:
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    try:
        if arguments == ["--version"]:
            print(version("keyjury"))
        elif arguments in ([], ["-h"], ["--help"]):
            print(_overview())
        else:
            execute_from_command_line(["keyjury", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"keyjury: {error}")


def _overview() -> str:
    import django
    from django.core.management import get_commands, load_command_class

    django.setup()
    ours = sorted((name, app) for name, app in get_commands().items() if str(app).startswith("studyapp"))
    lines = [f"  {name:<10} {load_command_class(app, name).help.splitlines()[0]}" for name, app in ours]
    return "\n".join(
        [
            "usage: keyjury COMMAND [--data-dir DIR] ...\n",
            *lines,
            "\n`keyjury COMMAND --help` explains one; `keyjury help` also lists Django's own.",
        ]
    )
