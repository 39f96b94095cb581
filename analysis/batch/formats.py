"""A document's ranked phrases as text, in each format of `keyjury extract`."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from analysis.tables import Column, Table, csv_text
from extractor.languages import ENGLISH, name_of

Record = dict[str, Any]

_CSV_HEADINGS = ("file", "model", "rank", "phrase", "score")


@dataclass
class Printer:
    """Writes each record as it comes."""

    write: Callable[[str], object]
    format: str
    with_ids: bool = True
    _count: int = 0

    def add(self, record: Record) -> None:
        render = {"table": self._table, "json": json_line, "csv": self._csv}[self.format]
        self.write(render(record))
        self._count += 1

    def _csv(self, record: Record) -> str:
        headings = [*_CSV_HEADINGS, *["id"] * self.with_ids]
        rows = [[(record | phrase)[key] for key in headings] for phrase in record["phrases"]]
        return csv_text(rows if self._count else [headings, *rows]).replace("\r\n", "\n")

    def _table(self, record: Record) -> str:
        columns = [Column("Rank", "d"), Column("Phrase"), Column("Score", ".4f")]
        table = Table(columns, [list(phrase.values()) for phrase in record["phrases"]])
        name = record["file"] if record["id"] in record["file"] else f"{record['file']}, id {record['id']}"
        language = "" if record["language"] == ENGLISH else f" in {name_of(record['language'])}"
        heading = f"{name}: {record['words']:,} words{language}, ranked by {record['model']}"
        return "\n" * bool(self._count) + f"{heading}\n\n{table.text()}\n"


def json_line(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"
