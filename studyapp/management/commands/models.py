from typing import Any

from analysis.tables import Column, Table
from extractor import registry
from studyapp.management.base import KeyjuryCommand


class Command(KeyjuryCommand):
    help = "List the extraction models, and what each needs."

    def handle(self, *args: Any, **options: Any) -> None:
        rows = [(model.name, model.summary, model.needs or "nothing") for model in registry.available()]
        self.stdout.write(Table([Column("Model"), Column("What it does"), Column("Needs")], rows).text())
        self.stdout.write(
            f"\nThe default is {registry.DEFAULT_MODEL}. Choose another with --model NAME, "
            "--model NAME,PARAMETER=VALUE or --model TRAINED_FOLDER."
        )
