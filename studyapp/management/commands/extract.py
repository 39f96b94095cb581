import shutil
import sys
import tempfile
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from analysis.batch.formats import Printer, Record
from analysis.batch.ranking import Outcome, ranked
from analysis.batch.results_file import ResultsFile
from analysis.batch.sources import Item, Sources
from analysis.wording import counted
from extractor.errors import KeyjuryError
from extractor.languages import name_of
from extractor.registry import BY_LANGUAGE
from studyapp.management.base import KeyjuryCommand, positive
from studyapp.management.scoring import add_language_argument


class Command(KeyjuryCommand):
    help = "Print every candidate keyphrase of each document, best first."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "files", metavar="PATH", nargs="+",
            help="a PDF, Word, ODT, RTF, HTML, JATS XML, Markdown or text file; a folder; a table of "
            "records in CSV, Excel or JSON; or - for standard input",
        )  # fmt: skip
        add(
            "--model", metavar="M", default=BY_LANGUAGE,
            help="a name from `keyjury models` or a trained folder, with any parameters: embedrank,mmr=0.5; "
            "or a function of yours, as FILE.py:function (default: that of each document's language)",
        )  # fmt: skip
        add("--top", metavar="N", type=positive, help="only the best N phrases of each document")
        add(
            "--format", choices=["table", "json", "csv"],
            help="json prints a line a document (default: table; with --out, json, or csv for a .csv file)",
        )  # fmt: skip
        add("--jobs", metavar="N", type=positive, default=1, help="processes to use (default: 1)")
        add("--out", metavar="FILE", type=Path, help="write here; a rerun skips the documents that are done")
        add_language_argument(parser, "a record's own, else detected")

    def handle(self, *args: Any, files: list[str], model: str, top: int | None, **options: Any) -> None:
        out, format, language = options.get("out"), options.get("format"), options.get("language")
        rank = partial(ranked, spec=model, top=top, jobs=options.get("jobs", 1), language=language)
        with tempfile.TemporaryDirectory() as scratch:
            sources = Sources(list(map(str, files)), Path(scratch), without=[out] if out else [])
            if not out:
                printer = Printer(self._print, format or "table", with_ids=not sources.are_plain_files)
                self._run(sources, rank(sources), lambda _, record: printer.add(record))
                return
            results = ResultsFile(Path(out), format or _format_of(Path(out)), model, top, language)
            with results.opened():
                self._run(sources, rank(results.lacking(sources)), results.add, results)

    def _run(
        self,
        sources: Sources,
        outcomes: Generator[Outcome, None, None],
        keep: Callable[[Item, Record], None],
        results: ResultsFile | None = None,
    ) -> None:
        done = failed = 0
        with _bar(sources) as bar, closing(outcomes):
            for item, record, fault, _ in outcomes:
                if record is None and sources.is_one_file:
                    raise KeyjuryError(fault)
                with tqdm.external_write_mode(sys.stderr):
                    if record is None:
                        self.progress(f"keyjury: {fault}")
                    else:
                        if not record["phrases"]:
                            name = name_of(record["language"])
                            self.progress(f"{item.place}: no phrases found. Is it running {name} text?")
                        keep(item, record)
                done, failed = done + 1, failed + (record is None)
                bar.update(done + (results.skipped if results else 0) - bar.n)
        if results:
            self.progress(f"Ranked {counted(done - failed, 'document')}; {results.skipped:,} done before.")
        if failed:
            noun = "files" if sources.are_plain_files else "documents"
            raise KeyjuryError(f"{failed:,} of {done:,} {noun} failed; the causes are above.")

    def _print(self, text: str) -> None:
        self.stdout.write(text, ending="")
        self.stdout.flush()


def _bar(sources: Sources) -> tqdm:
    """Counting a table's records takes a pass, which only somebody who watches needs."""
    if sources.is_one_file or not sys.stderr.isatty():
        return tqdm(disable=True)
    columns, rows = shutil.get_terminal_size()  # tqdm's own guess hides the bar where a terminal states none
    return tqdm(total=sum(1 for _ in sources), unit=" documents", leave=False, ncols=columns - 1, nrows=rows)


def _format_of(out: Path) -> str:
    if out.is_dir() or out.suffix.lower() in (".xlsx", ".xls", ".tsv", ".gz"):
        raise KeyjuryError(f"{out} cannot be written. Give --out a file that ends in .jsonl or .csv.")
    return "csv" if out.suffix.lower() == ".csv" else "json"
