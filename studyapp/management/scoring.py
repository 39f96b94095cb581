"""The options and the output that `keyjury benchmark` and `keyjury score` share."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.benchmark.protocols import GALLINA, PROTOCOLS
from extractor import languages
from studyapp.management.base import KeyjuryCommand, positive

if TYPE_CHECKING:
    from analysis.benchmark.leaderboard import Leaderboard
    from analysis.benchmark.runner import Options


class ScoringCommand(KeyjuryCommand):
    def add_scoring_arguments(self, parser: argparse.ArgumentParser) -> None:
        add = parser.add_argument
        add("--format", choices=["table", "json", "csv", "latex"], default="table", help="what to print")
        add(
            "--protocol", choices=list(PROTOCOLS), default=GALLINA, type=str.lower,
            help="gallina: F@10 and MAP (the default); kpeval: F1@5 and F1@M, semantic scores and diversity",
        )  # fmt: skip
        add(
            "--encoder", default="", metavar="E",
            help="for kpeval's semantic scores: NAME[@REVISION] on the Hugging Face hub, a folder, or none",
        )  # fmt: skip
        add("--k", type=positive, nargs="+", default=[5], metavar="K", help="report F@K too (default: 5)")
        add("--top", type=positive, metavar="N", help="cut every list to N phrases before scoring")
        add(
            "--weights", type=_weights, default="1,0.8,0.6,0.4,0.2", metavar="W,W,W,W,W",
            help="fair weights: full, class 1 and 2 suffix, class 1 and 2 prefix (default: %(default)s)",
        )  # fmt: skip
        add(
            "--baseline", action="extend", nargs="+", default=[], metavar="M",
            help="test against these (default: firstphrases, textrank and tfidf, else the first model)",
        )  # fmt: skip
        add("--sample", type=positive, metavar="N", help="use only N documents of each test set")
        add("--seed", type=int, default=0, help="chooses the sample (default: 0)")
        add_language_argument(parser, "each record's own, else detected for the dataset")

    def scoring_options(self, kind: str | None, options: dict[str, Any]) -> "Options":
        from analysis.benchmark.evaluation import Settings, cutoffs_with
        from analysis.benchmark.runner import Options

        settings = Settings(
            cutoffs_with(options["k"]),
            options["weights"],
            options["top"],
            options["protocol"],
            options["encoder"],
        )
        return Options(
            kind, settings, options["baseline"], options["sample"], options["seed"], options["language"]
        )

    def publish(self, boards: Sequence["Leaderboard"], format: str, folder: Path | None) -> None:
        from analysis.benchmark import writing

        for board in boards:
            for remark in board.remarks():
                self.progress(f"{board.dataset}, {remark}")
        if folder:
            writing.write(boards, folder)
            self.progress(f"The report is {folder / 'report.html'}")
        self.stdout.write(writing.formatted(boards, format))


def add_language_argument(parser: argparse.ArgumentParser, default: str) -> None:
    help = f"the language of every document, such as fr (default: {default})"
    parser.add_argument("--language", metavar="CODE", type=_language, help=help)


def _language(text: str) -> str:
    try:
        return languages.parse(text)
    except languages.UnknownLanguage as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _weights(text: str) -> tuple[float, ...]:
    try:
        weights = tuple(map(float, text.replace("/", ",").split(",")))
    except ValueError:
        weights = ()
    if len(weights) != 5 or not all(0 <= weight <= 1 for weight in weights):
        raise argparse.ArgumentTypeError("give five numbers from 0 to 1, such as 1,0.8,0.6,0.4,0.2")
    return weights
