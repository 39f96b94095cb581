from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from studyapp.management.scoring import ScoringCommand


class Command(ScoringCommand):
    help = "Score anyone's predictions against a dataset's gold keyphrases."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--gold", type=Path, required=True, metavar="DATASET", help="a file or folder")
        add(
            "--predictions", type=Path, action="extend", nargs="+", required=True, metavar="FILE",
            help='lines of {"id": ..., "predictions": [...]}; several files are compared',
        )  # fmt: skip
        add("--kind", metavar="KIND", help="the kind of gold (default: the first listed)")
        add("--out", type=Path, metavar="DIR", help="also write the tables and report.html here")
        self.add_scoring_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.benchmark import runner

        board = runner.score(
            options["gold"], options["predictions"], self.scoring_options(options["kind"], options)
        )
        self.publish([board], options["format"], options["out"])
