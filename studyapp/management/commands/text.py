from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from extractor.document import LEFT_OUT, Document
from extractor.readers import read_file
from studyapp.management.base import KeyjuryCommand
from studyapp.management.scoring import add_language_argument


class Command(KeyjuryCommand):
    help = "Print a document's text as the extractors get it, with a blank line between blocks."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, metavar="FILE", help="PDF, Word, ODT, RTF, HTML, JATS XML, Markdown or text"
        )
        parser.add_argument(
            "--blocks", action="store_true", help="name each block's kind, and show the blocks left out too"
        )
        add_language_argument(parser, "detected")

    def handle(self, *args: Any, **options: Any) -> None:
        document = read_file(options["file"], options["language"])
        self.stdout.write(_labelled(document) if options["blocks"] else document.text)


def _labelled(document: Document) -> str:
    title = [f"[title] {document.title}"] if document.title else []
    blocks = [
        f"[{block.kind}{', left out' if block.kind in LEFT_OUT else ''}] {block.text}"
        for block in document.blocks
    ]
    return "\n\n".join(title + blocks)
