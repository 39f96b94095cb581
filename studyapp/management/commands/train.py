import argparse
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from studyapp.management.base import KeyjuryCommand
from studyapp.management.scoring import add_language_argument


class Command(KeyjuryCommand):
    help = "Train a model on benchmark datasets and study exports, into a folder that --model can name."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "model",
            metavar="MODEL",
            help="jury, tfidf, kea, copyrnn, corrrnn or a trained folder, with parameters: jury,fresh=true",
        )
        parser.add_argument(
            "datasets",
            metavar="DATASET",
            nargs="+",
            type=Path,
            help="a dataset, whose training split is used, or the zip of a study exported with its text",
        )
        parser.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder to write")
        parser.add_argument("--gold", metavar="KIND", help="the kind of gold (default: each dataset's first)")
        parser.add_argument(
            "--exclude",
            metavar="DATASET",
            nargs="+",
            action="extend",
            type=Path,
            default=[],
            help="leave out documents that occur in these test sets, besides each DATASET's own",
        )
        parser.add_argument(
            "--hold-out",
            metavar="SHARE",
            type=_share,
            help="the share kept back to compare the old and new model on (default: 0.2 for jury, else 0)",
        )
        add_language_argument(
            parser, "each record's own, else detected for the dataset; a study keeps its own"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.benchmark.datasets import load
        from analysis.training.comparison import comparison_table
        from analysis.training.sources import open_source
        from analysis.training.trainer import languages_learned_by, train

        paths = dict.fromkeys(options["datasets"])
        language, among = options["language"], languages_learned_by(options["model"])
        sources = [open_source(path, options["gold"], self.progress, language, among) for path in paths]
        tests = [load(path, language=language).test for path in options["exclude"]]
        outcome = train(
            options["model"],
            sources,
            options["out"],
            self.progress,
            hold_out=options["hold_out"],
            tests=tests,
        )
        self.stdout.write(f"Documents trained on: {_counts(outcome.trained_on)}.")
        for source in sources:
            if source.left_out:
                self.stdout.write(source.left_out)
        if outcome.removed:
            self.stdout.write(f"Left out, because a test set holds them: {_counts(outcome.removed)}.")
        if outcome.comparisons:
            self.stdout.write(f"\n{comparison_table(outcome.comparisons).text()}\n\n")
        for name in outcome.not_compared:
            self.stdout.write(f"{name} has too few documents to hold some out and compare the models on.")
        self.stdout.write(f"Use the model with: --model {options['out']}")


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.items())


def _share(text: str) -> float:
    try:
        if 0 <= float(text) <= 0.5:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a share from 0 to 0.5, not {text!r}")
