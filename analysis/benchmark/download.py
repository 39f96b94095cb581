"""Fetch one of the paper's datasets, with the paper's own CoreNLP tags, from the ake-datasets archive."""

import hashlib
from functools import partial
from pathlib import Path, PurePosixPath

import httpx

from analysis import archives
from analysis.benchmark import datasets, published
from analysis.benchmark.datasets import DatasetError
from analysis.tables import Column, Table
from extractor.drafts import drafted
from extractor.pipeline import cache_folder
from extractor.protocol import Progress

HOME = "https://github.com/boudinfl/ake-datasets"
ARCHIVE = f"{HOME}/archive/refs/heads/master.zip"
MAX_BYTES = 8 * 2**30
_REPORT_BYTES = 20 * 2**20


def catalogue() -> Table:
    columns = [Column("Name"), Column("Texts"), Column("Gold"), Column("Train", ",d"), Column("Test", ",d")]
    return Table(
        [*columns, Column("Made by"), Column("Download"), Column("Source")],
        list(map(_entry, published.SOURCES)),
    )


def download(name: str, folder: Path, progress: Progress, url: str | None = None) -> Path:
    """Put the dataset in a new folder under `folder`, whole or not at all. `url` names a mirror."""
    source = _downloadable(name, url)
    target = folder / source.name
    if target.exists():
        progress(f"{target} is there already.")
        return target
    archive = _cached_archive(url or ARCHIVE, progress)
    with drafted(target) as draft:
        unpacked = draft.with_name("unpacked")
        unpacked.mkdir()
        try:
            archives.unpack(archive, unpacked, keep=partial(_belongs, source.title))
        except archives.ArchiveError:
            archive.unlink()
            raise
        _check(archives.innermost(unpacked).rename(draft), source.name, url or ARCHIVE)
    return target


def _entry(source: published.Source) -> list[object]:
    row = published.statistics(source.name)
    sizes = [int(row[column]) if row[column] else None for column in ("train_documents", "test_documents")]
    where = ["no", source.elsewhere] if source.elsewhere else ["yes", HOME]
    return [source.name, source.texts, row["annotators"], *sizes, source.credit, *where]


def _downloadable(name: str, url: str | None) -> published.Source:
    source = published.source(name)
    if source is None:
        known = ", ".join(source.name for source in published.SOURCES)
        raise DatasetError(f'There is no dataset called "{name}". Choose one of: {known}.')
    if source.elsewhere and not url:
        raise DatasetError(
            f"{source.name} has no public archive to download. Follow the steps at {source.elsewhere}, "
            "then give keyjury the files' folder."
        )
    return source


def _belongs(title: str, path: PurePosixPath) -> bool:
    """In ake-datasets, only the dataset's own data; in any other archive, everything."""
    if not path.parts[0].startswith("ake-datasets"):
        return True
    return path.parts[1:3] == ("datasets", title) and path.parts[3:4] != ("src",)


def _check(content: Path, name: str, url: str) -> None:
    try:
        datasets.load(content)
    except DatasetError as error:
        raise DatasetError(f"The archive at {url} does not hold {name}. Give another with --url.") from error


def _cached_archive(url: str, progress: Progress) -> Path:
    """Seven datasets share one archive, so it is kept."""
    path = cache_folder() / "downloads" / hashlib.sha256(url.encode()).hexdigest()
    if not path.exists():
        progress(f"Downloading {url}")
        with drafted(path) as draft:
            _fetch(url, draft, progress)
    return path


def _fetch(url: str, path: Path, progress: Progress) -> None:
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=60) as response, path.open("wb") as file:
            if not response.is_success:
                raise DatasetError(
                    f"{url} answered {response.status_code}. Try later, or give a mirror with --url."
                )
            for chunk in response.iter_bytes(_REPORT_BYTES):
                file.write(chunk)
                progress(f"{file.tell() / 2**20:,.0f} MB")
                if file.tell() > MAX_BYTES:
                    raise DatasetError(f"{url} is larger than any dataset's archive. Check the address.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DatasetError(
            f"Downloading {url} failed ({error}). Check the connection, or give a mirror with --url."
        ) from error
