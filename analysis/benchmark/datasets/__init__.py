"""Open a dataset in any of the supported layouts."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from analysis.benchmark.datasets import ake, files, jats, jsonl, liaad, spreadsheet
from analysis.benchmark.datasets.dataset import SPLIT_WORDS, Dataset, Reader, Split
from analysis.benchmark.datasets.record import DatasetError, Gold, Record

__all__ = ["Dataset", "DatasetError", "Gold", "Record", "Split", "load"]

_FILE_FORMATS: dict[str, Callable[[Path], Iterator[Record]]] = {
    ".jsonl": jsonl.read,
    ".ndjson": jsonl.read,
    ".json": jsonl.read,
    ".csv": spreadsheet.read,
    ".tsv": spreadsheet.read,
}


def load(path: str | Path, name: str | None = None) -> Dataset:
    """Recognise the layout at `path`. Records are read, and checked, only when a split is walked."""
    path = Path(path)
    if not path.exists():
        raise DatasetError(f"There is no dataset at {path}. Give the path of a file or a folder.")
    readers = _folder_readers(path) if path.is_dir() else {_split_of(path) or "test": _file_reader(path)}
    name = name or _name(path)
    return Dataset(name, {split: Split(name, split, read) for split, read in readers.items()})


def _folder_readers(folder: Path) -> dict[str, Reader]:
    for layout in (ake.readers, liaad.readers, _split_files, jats.readers):
        if readers := layout(folder):
            return readers
    raise DatasetError(
        f"{folder} holds no dataset. Expected train/test files (JSON Lines or CSV), an ake-datasets folder "
        "(references/), a LIAAD folder (docsutf8/ and keys/), or JATS articles."
    )


def _split_files(folder: Path) -> dict[str, Reader]:
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file() and files.suffix(path) in _FILE_FORMATS and not path.name.startswith(".")
    ]
    found: dict[str, Path] = {}
    for path in paths:
        split = _split_of(path)
        if split and found.setdefault(split, path) != path:
            raise DatasetError(
                f"{found[split]} and {path} are both {split} files. Give one, or move one away."
            )
    if not found and len(paths) == 1:
        found["test"] = paths[0]
    return {split: _file_reader(path) for split, path in found.items()}


def _file_reader(path: Path) -> Reader:
    if files.suffix(path) in jats.SUFFIXES:
        return partial(jats.read, path)
    return partial(_FILE_FORMATS.get(files.suffix(path), jsonl.read), path)


def _split_of(path: Path) -> str | None:
    """The split that a name such as "kp20k_training.json" or "KPTimes.test.jsonl" tells."""
    words = re.findall(r"[a-z]+", path.name.lower())
    return next((SPLIT_WORDS[word] for word in reversed(words) if word in SPLIT_WORDS), None)


def _name(path: Path) -> str:
    """A folder's name or a file's; a file called only "test" takes its folder's."""
    path = path.resolve()
    if path.is_dir():
        return path.name
    stem = Path(path.name.removesuffix(".gz")).stem
    return path.parent.name if stem.lower() in SPLIT_WORDS else stem
