import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extractor.errors import KeyjuryError
from extractor.languages import ENGLISH
from studyapp.management.base import KeyjuryCommand
from studyapp.management.scoring import add_language_argument


class Command(KeyjuryCommand):
    help = "List or download the public datasets, or print any dataset's statistics."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "paths",
            type=Path,
            nargs="*",
            metavar="DATASET",
            help="print the statistics of these files or folders",
        )
        add("--gold", metavar="KIND", help="the kind of gold to count (default: the first listed)")
        add("--format", choices=["table", "json"], default="table", help="how to print the statistics")
        add("--download", action="extend", nargs="+", default=[], metavar="NAME", help="names from the list")
        add(
            "--out",
            type=Path,
            default=Path("datasets"),
            metavar="DIR",
            help="for downloads (default: datasets)",
        )
        add("--url", help="download from this archive instead, such as a mirror")
        add_language_argument(parser, "each record's own, else detected for the dataset")

    def handle(self, *args: Any, **options: Any) -> None:
        from analysis.benchmark import download

        if options["url"] and not options["download"]:
            raise KeyjuryError("--url says where to download from. Name the dataset with --download too.")
        for name in options["download"]:
            self.stdout.write(str(download.download(name, options["out"], self.progress, options["url"])))
        if options["paths"]:
            self._statistics(options["paths"], options["gold"], options["format"], options["language"])
        elif not options["download"]:
            self.stdout.write(download.catalogue().text())
            self.progress("\nFetch one with `keyjury datasets --download NAME`.")

    def _statistics(self, paths: list[Path], kind: str | None, format: str, language: str | None) -> None:
        from analysis.benchmark import datasets, outputs, survey

        loaded = [datasets.load(path, language=language) for path in paths]
        splits = [split.with_gold(kind) for dataset in loaded for split in dataset.splits.values()]
        rows = [(split.collection, split.name, split.kind, survey.statistics(split)) for split in splits]
        if format == "table":
            self.stdout.write(outputs.statistics_table(rows).text())
            return
        for dataset, split, gold, found in rows:
            line = {"dataset": dataset, "split": split, "gold": gold, **asdict(found)}
            if found.languages == (ENGLISH,):  # which goes without saying, as in a signature
                del line["languages"]
            self.stdout.write(json.dumps(line))
