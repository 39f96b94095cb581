"""Open a dataset in any of the supported layouts."""

import re
from functools import partial
from pathlib import Path

from analysis.benchmark.datasets import ake, files, jats, liaad, table
from analysis.benchmark.datasets.dataset import SPLIT_WORDS, Dataset, Reader, Split
from analysis.benchmark.datasets.detection import InLanguage
from analysis.benchmark.datasets.documents import DocumentTable
from analysis.benchmark.datasets.record import DatasetError, Gold, Record
from analysis.benchmark.datasets.table import InMemory, Source
from extractor import languages

__all__ = ["Dataset", "DatasetError", "Gold", "InMemory", "Record", "Source", "Split", "is_table", "load"]

_WORKBOOKS = (".xlsx", ".xls")


def load(
    path: str | Source, name: str | None = None, *, needs_gold: bool = True, language: str | None = None
) -> Dataset:
    """Recognise the layout at `path`. Records are read, and checked, only when a split is walked.

    `language` holds for every record, whatever it states.
    """
    language = languages.parse(language) if language else None
    if isinstance(path, InMemory):
        name, read = name or path.name, InLanguage(DocumentTable(path, needs_gold).records, language)
        return Dataset(name, {"test": Split(name, "test", read)})
    path = Path(path)
    if not path.exists():
        raise DatasetError(f"There is no dataset at {path}. Give the path of a file or a folder.")
    if path.is_dir():
        readers = _folder_readers(path, needs_gold, language)
    else:
        readers = {_split_of(path) or "test": InLanguage(_file_reader(path, needs_gold, language), language)}
    name = name or _name(path)
    return Dataset(name, {split: Split(name, split, read) for split, read in readers.items()})


def is_table(path: Path) -> bool:
    """By its name alone."""
    return files.suffix(path) in table.SUFFIXES


def _folder_readers(folder: Path, needs_gold: bool, language: str | None) -> dict[str, Reader]:
    if readers := ake.readers(folder, language):
        return readers
    tables, articles = partial(_split_files, needs_gold=needs_gold), partial(jats.readers, language=language)
    for layout in (liaad.readers, tables, articles):
        if readers := layout(folder):
            return {split: InLanguage(read, language) for split, read in readers.items()}
    raise DatasetError(
        f"{folder} holds no dataset. Expected train/test files (JSON, CSV or Excel), an ake-datasets folder "
        "(references/), a LIAAD folder (docsutf8/ and keys/), or JATS articles."
    )


def _split_files(folder: Path, needs_gold: bool) -> dict[str, Reader]:
    paths = [
        path
        for path in sorted(folder.iterdir())
        if path.is_file() and is_table(path) and not path.name.startswith((".", "~$"))
    ]
    paths = [path for path in paths if files.suffix(path) not in _WORKBOOKS] or paths  # beside them, a copy
    found: dict[str, Path] = {}
    for path in paths:
        split = _split_of(path)
        if split and found.setdefault(split, path) != path:
            raise DatasetError(
                f"{found[split]} and {path} are both {split} files. Give one, or move one away."
            )
    if not found and len(paths) == 1:
        found["test"] = paths[0]
    return {split: DocumentTable(path, needs_gold).records for split, path in found.items()}


def _file_reader(path: Path, needs_gold: bool, language: str | None) -> Reader:
    if files.suffix(path) in jats.SUFFIXES:
        return partial(jats.read, path, language)
    return DocumentTable(path, needs_gold).records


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
