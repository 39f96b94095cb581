"""Write docs/commands.md from the commands' own parsers.

python -m docs.tools.command_reference
"""

import argparse
import html
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import django
from django.core.management import get_commands, load_command_class

PAGE = Path(__file__).resolve().parent.parent / "commands.md"
RENEW = "python -m docs.tools.command_reference"
_INTRODUCTION = f"""\
<!-- Generated from the commands' help texts. Change those, and run: {RENEW} -->

# Commands

`keyjury COMMAND --help` prints what is below, and `keyjury --version` the version. Every command takes
`--data-dir DIR`, the [folder that holds all state](settings.md#data). Results go to standard output, and
progress and refusals to standard error. `keyjury help` also lists Django's own commands, such as
`changepassword` and `check`; `keyjury migrate` takes the options of Django's too.
"""


class Command(NamedTuple):
    name: str
    summary: str
    arguments: list[argparse.Action]


def commands() -> Iterator[Command]:
    """Each of keyjury's commands, followed by its sub-commands."""
    for name, app in sorted(get_commands().items()):
        if str(app).startswith("studyapp"):
            command = load_command_class(app, name)
            parser = command.create_parser("keyjury", name)
            yield from _with_subcommands(f"keyjury {name}", command.help, parser, _not_ours(name))


def _not_ours(name: str) -> set[str]:
    """What every command takes, and what `migrate` inherits from Django's command of that name."""
    try:
        inherited = load_command_class("django.core", name).create_parser("keyjury", name)._actions
    except ModuleNotFoundError:
        inherited = []
    return {"help", "data_dir", *(action.dest for action in inherited)}


def _with_subcommands(
    name: str, summary: str, parser: argparse.ArgumentParser, hidden: set[str]
) -> Iterator[Command]:
    shown = [each for each in parser._actions if each.dest not in hidden and each.help != argparse.SUPPRESS]
    groups = [each for each in shown if isinstance(each, argparse._SubParsersAction)]
    yield Command(name, summary, shown)
    for group in groups:
        summaries = {choice.dest: choice.help or "" for choice in group._choices_actions}
        for word, subparser in group.choices.items():
            yield from _with_subcommands(f"{name} {word}", summaries.get(word, ""), subparser, hidden)


def page() -> str:
    listed = list(commands())
    index = [f"| [`{name}`](#{name.replace(' ', '-')}) | {_sentence(text)} |" for name, text, _ in listed]
    parts = [_INTRODUCTION.strip(), _table("Command", index), *map(_section, listed)]
    return "\n\n".join(parts) + "\n"


def _section(command: Command) -> str:
    arguments = sorted(command.arguments, key=lambda each: (bool(each.option_strings), not each.required))
    level = "#" * len(command.name.split())
    parts = [f"{level} `{command.name}`", _sentence(command.summary), _usage(command.name, arguments)]
    rows = [_row(each) for each in arguments if not isinstance(each, argparse._SubParsersAction)]
    return "\n\n".join([*parts, _table("Argument", rows)] if rows else parts)


def _usage(name: str, arguments: list[argparse.Action]) -> str:
    optional = [each for each in arguments if each.option_strings and not each.required]
    words = [name, *(_spellings(each)[0] for each in arguments if each not in optional)]
    return "```text\n" + " ".join([*words, "[OPTIONS]"] if optional else words) + "\n```"


def _spellings(argument: argparse.Action) -> list[str]:
    """argparse's own wording differs between Python's versions, and the page must not."""
    choices = "{" + ",".join(argument.choices) + "}" if argument.choices else ""
    value = str(argument.metavar or choices or argument.dest.upper())
    forms: dict[object, str] = {0: "", "?": "[{}]", "*": "[{}...]", "+": "{}...", argparse.PARSER: "{} ..."}
    value = forms.get(argument.nargs, "{}").format(value)
    return [f"{flag} {value}".strip() for flag in argument.option_strings or [""]]


def _row(argument: argparse.Action) -> str:
    names = ", ".join(f"`{spelling}`" for spelling in _spellings(argument))
    meaning = (argument.help or "") % vars(argument)
    if argument.choices and argument.default and "default" not in meaning:
        meaning += f" (default: {argument.default})"
    return f"| {names} | {_escaped(meaning)} |"


def _table(heading: str, rows: list[str]) -> str:
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *rows])


def _sentence(text: str) -> str:
    return _escaped(text[:1].upper() + text[1:].removesuffix(".") + ".")


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("|", "&#124;")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "studyapp.settings"
    django.setup()
    PAGE.write_text(page(), encoding="utf-8")
