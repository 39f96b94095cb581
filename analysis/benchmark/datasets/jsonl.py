"""A released name for reading a table of documents; `documents` does the work."""

from collections.abc import Iterator
from pathlib import Path

from analysis.benchmark.datasets.documents import DocumentTable
from analysis.benchmark.datasets.record import Record


def read(path: Path) -> Iterator[Record]:
    return DocumentTable(path).records()
