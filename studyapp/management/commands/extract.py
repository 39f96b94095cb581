import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from analysis.tables import Column, Table, csv_text
from extractor import extraction, registry
from extractor.errors import KeyjuryError
from extractor.quick_imports import import_spacy_without_torch
from extractor.readers import read_file
from extractor.readers.cleaning import clean_text
from extractor.tagging import ensure_tagger
from studyapp.management.base import KeyjuryCommand, positive

_CSV_HEADINGS = ("file", "model", "rank", "phrase", "score")


class Command(KeyjuryCommand):
    help = "Print every candidate keyphrase of each file, best first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", metavar="FILE", nargs="+", help="PDF, Word, ODT, RTF, HTML, JATS XML, Markdown or text"
        )
        parser.add_argument(
            "--model",
            metavar="M",
            default=registry.DEFAULT_MODEL,
            help="a name from `keyjury models` or a trained folder, with any parameters: embedrank,mmr=0.5 "
            "(default: %(default)s)",
        )
        parser.add_argument("--top", metavar="N", type=positive, help="only the best N phrases of each file")
        parser.add_argument(
            "--format", choices=["table", "json", "csv"], default="table", help="json prints a line a file"
        )

    def handle(self, *args: Any, files: list[str], model: str, top: int | None, **options: Any) -> None:
        ranker = registry.load(model)
        if getattr(ranker, "needs_tags", True):
            ensure_tagger()
            import_spacy_without_torch()
        printed = 0
        for file in files:
            try:
                document = read_file(Path(file))
                phrases = extraction.rank(document, ranker, top)
            except (KeyjuryError, OSError) as error:
                message = f"{file}: {error.strerror}." if isinstance(error, OSError) else f"{file}: {error}"
                if len(files) == 1:
                    raise KeyjuryError(message) from error
                self.progress(f"keyjury: {message}")
                continue
            if not phrases:
                self.progress(f"{file}: no phrases found. Is it running English text?")
            record = extraction.record(clean_text(file), model, document, phrases)
            self.stdout.write(_FORMATS[options["format"]](record, first=not printed), ending="")
            self.stdout.flush()
            printed += 1
        if printed < len(files):
            raise KeyjuryError(f"{len(files) - printed} of {len(files)} files failed; the causes are above.")


def _json(record: dict[str, Any], first: bool) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def _csv(record: dict[str, Any], first: bool) -> str:
    rows = [[(record | phrase)[key] for key in _CSV_HEADINGS] for phrase in record["phrases"]]
    return csv_text([_CSV_HEADINGS, *rows] if first else rows).replace("\r\n", "\n")


def _table(record: dict[str, Any], first: bool) -> str:
    columns = [Column("Rank", "d"), Column("Phrase"), Column("Score", ".4f")]
    table = Table(columns, [list(phrase.values()) for phrase in record["phrases"]])
    heading = f"{record['file']}: {record['words']:,} words, ranked by {record['model']}"
    return ("" if first else "\n") + f"{heading}\n\n{table.text()}\n"


_FORMATS = {"table": _table, "json": _json, "csv": _csv}
