from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extractor.functions import from_argument
from studyapp.management.base import positive
from studyapp.management.scoring import ScoringCommand


class Command(ScoringCommand):
    help = "Run models on datasets and score them against the gold keyphrases."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "datasets",
            type=Path,
            nargs="+",
            metavar="DATASET",
            help="a file or folder; see `keyjury datasets`",
        )
        add(
            "--model", action="extend", nargs="+", required=True, metavar="M",
            help="see `keyjury models`; or a function of yours, as FILE.py:function",
        )  # fmt: skip
        add("--gold", metavar="KIND", help="the kind of gold (default: the first listed)")
        add(
            "--out",
            type=Path,
            required=True,
            metavar="DIR",
            help="for the results; a second run resumes from it",
        )
        add("--jobs", type=positive, metavar="N", help="processes to use (default: one a core)")
        self.add_scoring_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.benchmark import parallel, runner

        boards = runner.benchmark(
            options["datasets"],
            [from_argument(spec) for spec in options["model"]],
            options["out"],
            self.scoring_options(options["gold"], options),
            options["jobs"] or parallel.cores(),
            self.progress,
        )
        self.publish(boards, options["format"], options["out"])
