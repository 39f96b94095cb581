from contextlib import suppress
from typing import Any

from more_itertools import map_reduce

from analysis.tables import Column, Table
from extractor import languages, registry
from extractor.errors import ModelError
from extractor.serving import LanguageNotServed
from studyapp.management.base import KeyjuryCommand


class Command(KeyjuryCommand):
    help = "List the extraction models, the languages that each serves, and what it needs."

    def handle(self, *args: Any, **options: Any) -> None:
        rows = [
            (model.name, model.summary, _served(model), model.needs or "nothing")
            for model in registry.available()
        ]
        self.stdout.write(Table([*map(Column, ("Model", "What it does", "Languages", "Needs"))], rows).text())
        by_default = map_reduce(languages.codes(), lambda code: languages.get(code).default_model)
        defaults = "; ".join(f"{name} for {languages.listed(codes)}" for name, codes in by_default.items())
        self.stdout.write(
            f"\nThe default is {defaults}.\n"
            "Choose another with --model NAME, --model NAME,PARAMETER=VALUE or --model TRAINED_FOLDER."
        )


def _served(model: registry.ModelInfo) -> str:
    """With its default parameters. One that its bare name does not set up cannot be asked."""
    with suppress(ModelError):
        if model.ready:
            codes = [code for code in languages.codes() if _serves(model.name, code)]
            return "all" if codes == languages.codes() else ", ".join(codes)
    return "as set up"


def _serves(name: str, language: str) -> bool:
    with suppress(LanguageNotServed):
        registry.require_languages(name, [language])
        return True
    return False
