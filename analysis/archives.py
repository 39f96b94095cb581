"""Unpack a zip or tar archive that nobody vouches for."""

import gzip
import lzma
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, Any, NamedTuple

from extractor.errors import KeyjuryError

MAX_FILES = 1_000_000
MAX_RATIO = 200  # tagged XML, the most repetitive data that we read, shrinks about 20 times
_ALWAYS_ALLOWED_BYTES = 20 * 2**20
_DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError,
    RuntimeError,  # a zip with a password, or compressed in a way that Python lacks
    FileExistsError, NotADirectoryError, IsADirectoryError,  # one name as both a file and a folder
)  # fmt: skip


class ArchiveError(KeyjuryError):
    """An archive that is damaged, or unsafe to unpack."""


class _Member(NamedTuple):
    name: str
    size: int  # both readers stop at the declared size, so a false one cannot add bytes
    is_plain: bool
    open: Callable[[], Any]


def is_archive(path: Path) -> bool:
    try:
        return zipfile.is_zipfile(path) or tarfile.is_tarfile(path)
    except _DAMAGE:
        return False


def unpack(
    archive: Path,
    folder: Path,
    keep: Callable[[PurePosixPath], bool] = lambda path: True,
    max_bytes: int = 20 * 2**30,
) -> None:
    """Write the files for which `keep` holds into `folder`, which the caller discards after a refusal."""
    room = min(max_bytes, max(MAX_RATIO * archive.stat().st_size, _ALWAYS_ALLOWED_BYTES))
    with _refusing_damage():
        for count, member in enumerate(_members(archive), start=1):
            path = _safe_path(member.name)
            if _is_litter(path) or not keep(path):
                continue
            if not member.is_plain:
                raise ArchiveError(f"The archive holds a link or device, {member.name!r}. Pack files only.")
            room -= member.size
            if room < 0 or count > MAX_FILES:
                raise ArchiveError(
                    "The archive would unpack to far more than its size, or to too many files. "
                    "If you trust it, unpack it yourself."
                )
            with member.open() as source:
                _copy(source, folder / path)


def innermost(folder: Path) -> Path:
    """Step through the folders that wrap an archive's content and hold nothing else."""
    entries = list(folder.iterdir())
    return innermost(entries[0]) if len(entries) == 1 and entries[0].is_dir() else folder


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise ArchiveError(
            "This is not a whole zip or tar archive, or it has a password. Pack or download it again."
        ) from error


def _members(archive: Path) -> Iterator[_Member]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    is_plain = not stat.S_ISLNK(entry.external_attr >> 16)
                    yield _Member(entry.filename, entry.file_size, is_plain, partial(zipped.open, entry))
    else:
        with tarfile.open(archive) as tarred:
            for item in tarred:
                if not item.isdir():
                    yield _Member(item.name, item.size, item.isfile(), partial(tarred.extractfile, item))


def _safe_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or not path.parts or any(p == ".." or PureWindowsPath(p).drive for p in path.parts):
        raise ArchiveError(f"The archive holds a path that leaves its folder, {name!r}. Pack it again.")
    if any(len(part.encode(errors="replace")) > 255 for part in path.parts) or len(name) > 1000:
        raise ArchiveError(f"The name {name[:40]!r}… in the archive is too long for a file. Shorten it.")
    return path


def _is_litter(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _copy(source: IO[bytes], target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        while chunk := source.read(2**20):
            file.write(chunk)
