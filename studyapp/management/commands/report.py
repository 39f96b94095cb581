import datetime
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from studyapp.management.base import KeyjuryCommand


def day(text: str) -> datetime.date:
    return datetime.date.fromisoformat(text)


class Command(KeyjuryCommand):
    help = "Write an export's dashboards without a server: report.html and results.json."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE.zip", help="a file from `keyjury export`")
        parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="the folder to write")
        parser.add_argument("--paper", action="store_true", help="also paper.zip: figures, LaTeX, datasheet")
        parser.add_argument("--since", type=day, metavar="YYYY-MM-DD", help="only reviews from this day on")
        parser.add_argument("--until", type=day, metavar="YYYY-MM-DD", help="only reviews up to this day")
        parser.add_argument(
            "--document-format", default="", help="only documents of this format, such as pdf"
        )
        parser.add_argument(
            "--language", default="", metavar="CODE", help="only documents in this language, such as fr"
        )
        parser.add_argument("--authored", choices=["true", "false"], help="whether the judge is an author")
        parser.add_argument("--extractor", default="", help="only this extractor's phrases")
        parser.add_argument("--include-unsubmitted", action="store_true", help="count unfinished reviews too")
        parser.add_argument(
            "--held-out", action="store_true", help="only documents that no extractor learned"
        )

    def handle(self, *args: Any, file: Path, out: Path, **options: Any) -> None:
        from analysis.study.export.frames import selection_of
        from analysis.study.export.reading import ExportFile
        from analysis.study.offline import study_report
        from analysis.study.results import results_json
        from analysis.study.selection import Filters

        options["authored"] = options["authored"] and options["authored"] == "true"
        filters = Filters(**{field.name: options[field.name] for field in fields(Filters)})
        selection = selection_of(ExportFile(file), filters)

        out.mkdir(parents=True, exist_ok=True)
        self._write(out / "report.html", study_report(selection).html().encode())
        self._write(out / "results.json", results_json(selection).encode())
        if options["paper"]:
            from analysis.study.paper import paper_zip

            self._write(out / "paper.zip", paper_zip(selection))

    def _write(self, path: Path, content: bytes) -> None:
        path.write_bytes(content)
        self.stdout.write(str(path))
