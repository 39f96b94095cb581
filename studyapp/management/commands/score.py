from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extractor.errors import KeyjuryError
from studyapp.management.scoring import ScoringCommand
from studyapp.management.study_scoring import score_on_study


class Command(ScoringCommand):
    help = "Score anyone's predictions against a dataset's gold keyphrases, or a study's verdicts."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        against = parser.add_mutually_exclusive_group(required=True)
        against.add_argument("--gold", type=Path, metavar="DATASET", help="a file or folder")
        against.add_argument("--study", metavar="STUDY", help="a study's short name, or its export")
        add(
            "--predictions", type=Path, action="extend", nargs="+", required=True, metavar="FILE",
            help="a table with each document's id and phrases; several files are compared",
        )  # fmt: skip
        add("--kind", metavar="KIND", help="the kind of gold (default: the first listed)")
        add("--out", type=Path, metavar="DIR", help="also write the tables and report.html here")
        self.add_scoring_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["study"]:
            if options["language"]:
                raise KeyjuryError(
                    "A study knows its documents' languages. Leave --language out with --study."
                )
            score_on_study(self, **options)
            return
        from analysis.benchmark import runner

        board = runner.score(
            options["gold"], options["predictions"], self.scoring_options(options["kind"], options)
        )
        self.publish([board], options["format"], options["out"])
