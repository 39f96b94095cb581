"""Sharing many documents at once: files, folders, archives and benchmark datasets."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from analysis import archives
from analysis.benchmark import datasets
from extractor.errors import KeyjuryError
from extractor.protocol import Example
from extractor.readers import limits
from extractor.readers.cleaning import clean_text
from extractor.readers.language import identify
from studyapp.core.refusals import Refused
from studyapp.core.sqlite import in_turns
from studyapp.documents.intake import plain_filename
from studyapp.documents.sharing import require_changeable, share_example, share_file
from studyapp.models import Origin, Study

MAX_AT_ONCE = 2_000
MAX_UNPACKED_BYTES = 4 * 2**30
# By name, since a Word file is a zip too.
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz")


@dataclass
class Batch:
    """Shares documents and keeps the tally. One that is refused does not stop the rest."""

    study: Study
    admin: User | None = None
    refusals: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        require_changeable(self.study)
        self._shared = self.study.documents.filter(origin=Origin.SHARED)
        self._before, self._accepted = self._shared.count(), 0

    @property
    def summary(self) -> str:
        added = self._shared.count() - self._before
        known = f"; {self._accepted - added} had been shared before" * (self._accepted > added)
        return f"Added {added} document{'s' * (added != 1)}{known}."

    def add_files(self, path: Path) -> None:
        """A document, or all those in a folder or an archive."""
        with self._noting_refusal(path.name), unpacked(path) as root:
            files = _files_in(root)
            namesakes = Counter(file.stem for file in files)
            for file in in_turns(files):
                name = file.relative_to(root).as_posix() if namesakes[file.stem] > 1 else file.name
                with self._noting_refusal(name):
                    share_file(self.study, _content(file), name, self.admin)
                    self._accepted += 1

    def add_dataset(self, path: Path, limit: int | None = None, gold: str = "") -> None:
        """A dataset's test split, or a sample of it. A fault in the dataset refuses all of it."""
        with unpacked(path) as root:
            records, kind = _records(root, limit, gold)
        for record in in_turns(records):
            with self._noting_refusal(record.id):
                limits.check_length(words=record.document.words)
                example = _example(record.in_language(_language_of(record, self.study.languages)), kind)
                share_example(self.study, example, self.admin)
                self._accepted += 1

    @contextmanager
    def _noting_refusal(self, name: str) -> Iterator[None]:
        try:
            yield
        except KeyjuryError as error:
            self.refusals.append(f"{clean_text(name)[:100]}: {error}")


@contextmanager
def on_disk(upload: UploadedFile) -> Iterator[Path]:
    """An upload as a file of the same name, for readers that take a path."""
    name = plain_filename(upload.name or "").encode()[-255:].decode(errors="ignore").strip(".")
    with scratch_folder() as folder:
        path = folder / (name or "upload")
        with path.open("wb") as file:
            file.writelines(upload.chunks())
        yield path


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A refusal names a file as its owner knows it, without this folder."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            yield Path(scratch)
        except KeyjuryError as error:
            raise Refused(str(error).replace(f"{scratch}/", "").replace(scratch, "The archive")) from error


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    if path.is_dir() or not path.name.lower().endswith(ARCHIVE_SUFFIXES):
        yield path
        return
    with scratch_folder() as folder:
        archives.unpack(path, folder, max_bytes=MAX_UNPACKED_BYTES)
        yield archives.innermost(folder)


def _files_in(root: Path) -> list[Path]:
    if not root.is_dir():
        return [root]
    visible = (path for path in root.rglob("*") if not _is_hidden(path.relative_to(root)))
    files = sorted(islice((path for path in visible if path.is_file()), MAX_AT_ONCE + 1))
    if not files:
        raise Refused("There are no files in it.")
    if len(files) > MAX_AT_ONCE:
        raise Refused(f"It holds more than {MAX_AT_ONCE:,} files. Share them in parts.")
    return files


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _content(file: Path) -> bytes:
    if datasets.is_table(file):
        raise Refused("This looks like a dataset, not one document. Share it as a dataset.")
    limits.check_size(file.stat().st_size)
    return file.read_bytes()


def _records(path: Path, limit: int | None, gold: str) -> tuple[list[datasets.Record], str]:
    """With the kind of gold that they are shared with."""
    split = datasets.load(path, needs_gold=False).test.with_gold(gold or None)
    chosen = split.sampled(limit, seed=0) if limit else split
    records = list(islice(chosen.records(), MAX_AT_ONCE + 1))
    if len(records) > MAX_AT_ONCE:
        raise Refused(f"This is more than {MAX_AT_ONCE:,} documents. Set a limit, to share a random sample.")
    for record in records:
        _ = record.document  # one that has no text refuses all
    return records, split.kind


def _language_of(record: datasets.Record, taken: Sequence[str]) -> str:
    """The one that it states, or its dataset's. Only a study of several languages may be given a mixture."""
    if not record.language or (record.is_language_detected and len(taken) > 1):
        return identify(record.document.text, taken)
    return record.language


def _example(record: datasets.Record, kind: str) -> Example:
    """Authors' gold doubles as the paper's own keywords, unless stemming has made it unfit to show."""
    authors = () if record.stemmed else record.gold.get("author", ())
    keywords = tuple(forms[0] for forms in authors)
    content = replace(record.document, keywords=keywords, language=record.language)
    return Example(record.id, content, record.gold.get(kind, ()), record.stemmed)
