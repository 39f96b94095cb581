"""The documents that a command's paths stand for: files, folders, tables of records and standard input."""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from analysis.benchmark.datasets import DatasetError, Record, files, is_table
from analysis.benchmark.datasets.documents import DocumentTable
from extractor.document import Document
from extractor.errors import KeyjuryError
from extractor.readers.cleaning import clean_text

STDIN = "-"
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


class Item(NamedTuple):
    """One document: a file to read, a record's text, or why there is neither."""

    file: str  # as the user knows it
    id: str
    place: str  # for messages
    content: Path | Document | None
    fault: str = ""  # with its place
    position: int = 0  # in the batch, where results are kept in a file
    language: str = ""  # as a record states it


class _File(NamedTuple):
    shown: str
    path: Path
    name: str  # within its folder
    is_table: bool


class Sources:
    """Holds the files' names. A table's records are read from disk on every pass."""

    def __init__(self, paths: Sequence[str], scratch: Path, without: Collection[Path] = ()) -> None:
        self._scratch, self._without = scratch, {os.path.realpath(path) for path in without}
        if list(paths).count(STDIN) > 1:
            raise KeyjuryError('Standard input can be read only once. Give "-" once.')
        self._files = [file for path in paths for file in self._files_of(path)]
        distinct = {file.shown: file for file in self._files if not file.is_table}.values()
        self._stems = Counter(Path(file.name).stem for file in distinct)
        self._names = Counter(file.name for file in distinct)
        self.are_plain_files = [file.shown for file in self._files if not file.is_table] == list(paths)
        self.is_one_file = self.are_plain_files and len(paths) == 1

    def __iter__(self) -> Iterator[Item]:
        for file in self._files:
            if file.is_table:
                yield from _records(file)
            else:
                yield Item(clean_text(file.shown), clean_text(self._id(file)), file.shown, file.path)

    def _id(self, file: _File) -> str:
        """The shortest of its names that no other file has, as when documents are shared in a study."""
        stem = Path(file.name).stem
        return stem if self._stems[stem] == 1 else file.name if self._names[file.name] == 1 else file.shown

    def _files_of(self, given: str) -> Iterator[_File]:
        if given == STDIN:
            yield from self._piped()
        elif (folder := Path(given)).is_dir():
            found = [path for path in _walk(folder) if os.path.realpath(path) not in self._without]
            if not found:
                raise KeyjuryError(f"{given} holds no files.")
            yield from (_file(str(path), path, path.relative_to(folder).as_posix()) for path in found)
        else:
            yield _file(given, Path(given), Path(given).name)

    def _piped(self) -> Iterator[_File]:
        """A document, a table, or a path a line as `find` prints them."""
        path = self._scratch / "stdin"
        with path.open("wb") as spool:
            shutil.copyfileobj(sys.stdin.buffer, spool)
        with path.open("rb") as spool:
            first = spool.readline(4096).strip()
            if b"\0" in first or not os.path.exists(first):  # noqa: PTH110
                yield _File(STDIN, path, "stdin", _holds_records(path))
                return
            spool.seek(0)
            for line in filter(bytes.strip, spool):
                if not Path(given := os.fsdecode(line.rstrip(b"\r\n"))).is_dir():
                    yield _file(given, Path(given), Path(given).name)


def _walk(folder: Path) -> Iterator[Path]:
    """In the order of their names, without hidden files and those that Office and desktops leave."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")) or path.name in _LITTER:
            continue
        if not path.is_dir():
            yield from [path] * (path.is_file() or not path.exists())  # a broken link is reported
        elif not os.access(path, os.R_OK | os.X_OK):
            yield path
        elif not path.is_symlink():
            yield from _walk(path)


def _file(shown: str, path: Path, name: str) -> _File:
    may_be_either = files.suffix(path) == ".txt" and path.is_file()
    return _File(shown, path, name, is_table(path) or (may_be_either and _holds_records(path)))


def _holds_records(path: Path) -> bool:
    """Prose may have a line that reads like a header, but not rows that fit it."""
    with suppress(DatasetError, OSError):
        found = DocumentTable(path, needs_gold=False)
        if not found.table.is_grid:
            return bool(found.table.columns)
        sound = [not row.fault for row in islice(found.table.all_rows(), 10)]
        is_wide = len(found.table.columns) > 1 and sum(sound) > 0.75 * len(sound)
        return is_wide and found.text_column is not None
    return False


def _records(file: _File) -> Iterator[Item]:
    def failed(error: object) -> Item:
        return Item(file.shown, "", file.shown, None, str(error).replace(str(file.path), file.shown))

    try:
        table = DocumentTable(file.path, needs_gold=False)
        if table.text_column is None and "sentences" not in table.table.columns:
            raise DatasetError(f'{file.shown}: it has no records with a "text" or "abstract".')
        for record in table.records_or_faults():
            yield failed(record) if isinstance(record, DatasetError) else _item(record, file)
    except DatasetError as error:
        yield failed(error)
    except OSError as error:
        yield failed(f"{file.shown}: {error.strerror}.")


def _item(record: Record, file: _File) -> Item:
    gold = () if record.stemmed else record.gold.get("author", next(iter(record.gold.values()), ()))
    document = replace(record, text=record.text or "").document
    place = record.place.replace(str(file.path), file.shown)
    content = replace(document, keywords=tuple(forms[0] for forms in gold))
    return Item(clean_text(file.shown), record.id, place, content, language=record.language)
