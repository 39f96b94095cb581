from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extractor.drafts import drafted
from extractor.errors import KeyjuryError
from studyapp.lifecycle.export_options import Options
from studyapp.management.database import DatabaseCommand, study_named


class Command(DatabaseCommand):
    help = "Write a study's dataset as a zip: pseudonymous, and without texts unless asked."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("study", metavar="STUDY", help="the study's short name, such as main")
        parser.add_argument("--out", type=Path, required=True, metavar="FILE.zip", help="the file to write")
        flags = {
            "--with-text": "add documents' titles and texts, and judges' comments",
            "--with-names": "add user names, crowd ids and file names",
            "--include-unsubmitted": "add unfinished reviews, marked as not counted",
            "--as-benchmark": "write texts and accepted phrases as a JSON Lines dataset instead",
        }
        for flag, meaning in flags.items():
            parser.add_argument(flag, action="store_true", help=meaning)

    def handle(self, *args: Any, **given: Any) -> None:
        from studyapp.lifecycle.exporting import export_benchmark, export_study

        study, out = study_named(given["study"]), given["out"]
        if out.exists() and not out.is_file():
            raise KeyjuryError(f"{out} is a folder or a device. Give --out the name of a file.")
        options = Options(given["with_text"], given["with_names"], given["include_unsubmitted"])
        chunks = (export_benchmark if given["as_benchmark"] else export_study)(study, options)
        with drafted(out) as draft, draft.open("wb") as file:
            file.writelines(chunks)
        self.stdout.write(str(out))
