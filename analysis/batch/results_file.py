"""The file of a batch's results. It grows as they come, and a rerun adds only what is new or has changed."""

import hashlib
import json
import os
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout
from more_itertools import is_sorted

from analysis.batch.formats import Printer, Record, json_line
from analysis.batch.sources import Item
from extractor import languages, registry
from extractor.document import Document
from extractor.drafts import drafted
from extractor.errors import KeyjuryError
from extractor.functions import file_of
from extractor.readers import limits

_LINE_START = b'{"file": '
# On disk, so that memory does not grow. A line has a position once this run has met its document.
_INDEX = """
    CREATE TABLE lines (offset INTEGER, file TEXT, id TEXT, digest TEXT, position INTEGER);
    CREATE INDEX by_digest ON lines (digest, id);
    CREATE INDEX by_file ON lines (file, id);
    CREATE INDEX by_position ON lines (position);
"""
_OUTDATED = """
    DELETE FROM lines AS old WHERE position IS NULL AND (
        EXISTS (SELECT 1 FROM lines WHERE position AND file = old.file AND id = old.id) OR
        EXISTS (SELECT 1 FROM lines WHERE position AND digest = old.digest AND +file = old.file))
"""
_IN_ORDER = "SELECT offset FROM lines WHERE offset IS NOT NULL ORDER BY position NULLS FIRST, offset"


class ResultsFile:
    """JSON lines, each with the digest of its document and model. Other formats keep those beside them."""

    def __init__(
        self, path: Path, format: str, spec: str, top: int | None, language: str | None = None
    ) -> None:
        self._path, self._format, self._spec = path, format, spec
        self._journal = path if format == "json" else path.with_name(f".{path.name}.jsonl")
        self._settings = json.dumps([_identity(spec), top, language]).encode()
        self._specs = {code: registry.spec_in(code, spec) for code in languages.codes()}
        self._index = sqlite3.connect("")
        self._view: Printer | None = None
        self.skipped = 0

    @contextmanager
    def opened(self) -> Iterator[None]:
        """When the block ends, even early, the lines are put in the input's order."""
        with _locked(self._path), closing(self._index):
            self._resume()
            try:
                with self._journal.open("ab") as self._lines, self._shown() as self._view:
                    yield
            finally:
                self._put_in_order()

    def lacking(self, items: Iterable[Item]) -> Iterator[Item]:
        for position, item in enumerate(items, start=1):
            digest = self._digest(item)
            done = "SELECT rowid FROM lines WHERE digest = ? AND id = ? AND position IS NULL LIMIT 1"
            if self._index.execute(
                f"UPDATE lines SET position = ? WHERE rowid = ({done})", (position, digest, item.id)
            ).rowcount:
                self.skipped += 1
                continue
            self._note(None, item.file, item.id, digest, position)
            yield item._replace(position=position)

    def add(self, item: Item, record: Record) -> None:
        [(digest,)] = self._index.execute("SELECT digest FROM lines WHERE position = ?", (item.position,))
        offset = self._lines.tell()
        self._lines.write(json_line(record | {"digest": digest}).encode(errors="replace"))
        self._lines.flush()
        self._index.execute("UPDATE lines SET offset = ? WHERE position = ?", (offset, item.position))
        if self._view:
            self._view.add(record)

    def _digest(self, item: Item) -> str:
        digest = hashlib.sha256(self._settings)
        if isinstance(item.content, Document):
            digest.update(repr((item.content, item.language)).encode())
        elif item.content and item.content.is_file():
            with suppress(OSError), item.content.open("rb") as file:  # reading it will report that
                digest.update(file.read(limits.MAX_BYTES + 1))
        return digest.hexdigest()[:20]

    def _note(self, offset: int | None, file: str, id: str, digest: str, position: int | None) -> None:
        real = os.fsencode(os.path.realpath(file))
        self._index.execute("INSERT INTO lines VALUES (?, ?, ?, ?, ?)", (offset, real, id, digest, position))

    def _resume(self) -> None:
        self._index.executescript(_INDEX)
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._journal.write_bytes(b"")
        elif not self._journal.exists() and self._path.stat().st_size:
            raise self._not_ours()
        with self._journal.open("a+b") as file:
            file.seek(0)
            for offset, line in _with_offsets(file):
                if not line.endswith(b"\n") and _LINE_START.startswith(line[: len(_LINE_START)]):
                    file.truncate(offset)  # the run was killed while it wrote this
                elif line.strip():
                    record = self._ours(line)
                    self._note(offset, record["file"], record["id"], record["digest"], None)

    def _ours(self, line: bytes) -> Record:
        try:
            record: Record = json.loads(line)
            model, language, *_ = (record[key] + "" for key in ("model", "language", "file", "id", "digest"))
        except (ValueError, KeyError, TypeError):
            raise self._not_ours() from None
        if model != (own := self._specs.get(language, self._spec)):
            raise KeyjuryError(f"{self._path} holds the phrases of {model}. Give {own} another --out.")
        return record

    def _not_ours(self) -> KeyjuryError:
        return KeyjuryError(
            f"{self._path} was not written by `keyjury extract --out` in this format, and is left alone. "
            "Give another name, or delete it."
        )

    @contextmanager
    def _shown(self) -> Iterator[Printer | None]:
        """Write what the journal holds in the chosen format, and go on from there."""
        if self._journal == self._path:
            yield None
            return
        encoding = "utf-8-sig" if self._format == "csv" else "utf-8"  # Excel needs the mark
        with self._path.open("w", 1, encoding, errors="replace") as file, self._journal.open("rb") as lines:
            view = Printer(file.write, self._format)
            for line in filter(bytes.strip, lines):
                view.add(json.loads(line))
            yield view

    def _put_in_order(self) -> None:
        """Results for documents that this run did not name stay, and come first."""
        self._index.execute("DELETE FROM lines WHERE offset IS NULL")
        outdated = self._index.execute(_OUTDATED).rowcount
        if not outdated and is_sorted(self._index.execute(_IN_ORDER)):
            return
        with drafted(self._journal) as draft, self._journal.open("rb") as old, draft.open("wb") as new:
            for (offset,) in self._index.execute(_IN_ORDER):
                old.seek(offset)
                new.write(old.readline())
        with self._shown():
            pass


def _identity(spec: str) -> object:
    """All that the phrases depend on, besides the document."""
    if source := file_of(spec):
        return hashlib.sha256(source.read_bytes()).hexdigest()
    return {code: registry.describe_in(code, spec) for code in languages.codes()}


def _with_offsets(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    offset = 0
    for line in file:
        yield offset, line
        offset += len(line)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:20]
    lock = FileLock(Path(tempfile.gettempdir(), f"keyjury-{name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise KeyjuryError(f"Another run is writing {path}. Wait for it, or give another --out.") from None
    try:
        yield
    finally:
        lock.release()
