"""docs/commands.md is what the commands' parsers say."""

import argparse

from docs.tools.command_reference import PAGE, RENEW, commands, page


def test_the_page_is_up_to_date():
    assert PAGE.read_text("utf-8") == page(), f"docs/commands.md is stale. Renew it with: {RENEW}"


def test_every_command_and_argument_has_help():
    silent = [command.name for command in commands() if not command.summary]
    silent += [
        f"{command.name} {argument.dest}"
        for command in commands()
        for argument in command.arguments
        if not argument.help and not isinstance(argument, argparse._SubParsersAction)
    ]
    assert silent == []


def test_it_has_sub_commands_and_defaults_but_no_hidden_or_inherited_options():
    text = page()
    assert "keyjury study share STUDY PATH... [OPTIONS]" in text
    assert "(default: 8000)" in text
    assert "`--overwrite`, `--force`" in text
    assert "--no-backup" in text
    assert "--fake" not in text and "--verbosity" not in text
