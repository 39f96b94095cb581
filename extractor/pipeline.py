"""Where spaCy's English pipeline comes from: a folder, an installed package, or one download."""

import json
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from extractor.drafts import drafted
from extractor.errors import ModelError

NAME = "en_core_web_sm"
VERSION = "3.8.0"
_CONDA_PACKAGE = f"spacy-model-{NAME}"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")
_DOWNLOAD_SECONDS = 300


def cache_folder() -> Path:
    """The folder for what can be fetched or computed again; it is not part of an installation's state."""
    return Path(os.environ.get("KEYJURY_CACHE_DIR") or platformdirs.user_cache_path("keyjury")).expanduser()


def pipeline_folder() -> Path:
    """Return the folder that holds the pipeline's `config.cfg`, downloading it if there is none."""
    return _provided() or _cached()


def pipeline_name() -> str:
    """The name and version of the pipeline that would be used, found without loading or fetching it."""
    with suppress(ModelError, OSError, ValueError, KeyError):  # loading it will say what is wrong
        if folder := _provided():
            return "{lang}_{name}-{version}".format_map(json.loads((folder / "meta.json").read_bytes()))
    return f"{NAME}-{VERSION}"


def _provided() -> Path | None:
    if chosen := os.environ.get("KEYJURY_SPACY_MODEL"):
        return _chosen(Path(chosen).expanduser())
    installed = find_spec(NAME)
    return _pipeline_in(Path(installed.origin).parent) if installed and installed.origin else None


def _pipeline_in(folder: Path) -> Path | None:
    """A pipeline's Python package keeps the pipeline one level down, so look there too."""
    configs = [*folder.glob("config.cfg"), *sorted(folder.glob("*/config.cfg"))]
    return configs[0].parent if configs else None


def _chosen(folder: Path) -> Path:
    if pipeline := _pipeline_in(folder):
        return pipeline
    raise ModelError(
        f"KEYJURY_SPACY_MODEL is {folder}, which holds no spaCy pipeline (no config.cfg). "
        "Point it at the pipeline's folder, or unset it."
    )


def _cached() -> Path:
    folder = cache_folder() / f"{NAME}-{VERSION}"
    if not folder.is_dir():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _download(folder)
    return folder


def _download(folder: Path) -> None:
    import asyncio  # here, since every job's process imports this module and hardly any downloads
    from concurrent.futures import ThreadPoolExecutor

    with drafted(folder) as draft:
        try:
            with ThreadPoolExecutor() as thread:  # the caller, a notebook say, may have an event loop
                thread.submit(asyncio.run, asyncio.wait_for(_fetch(draft.parent), _DOWNLOAD_SECONDS)).result()
        except Exception as error:  # rattler's errors share no narrower base
            cause = str(error) or "timed out"
            raise ModelError(
                f"The English tagger is not installed, and downloading it failed ({cause}). "
                f"Connect to the internet and try again, or install spaCy's {NAME} {VERSION} "
                f"(`python -m spacy download {NAME}`), or set KEYJURY_SPACY_MODEL to a copy of its folder."
            ) from error
        Path(draft.parent, "package", "site-packages", NAME, folder.name).rename(draft)


async def _fetch(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway(cache_dir=scratch / "index").query(
        ["conda-forge"], ["noarch"], [f"{_CONDA_PACKAGE} =={VERSION}"], recursive=False
    )
    urls = [record.url for records in found for record in records if record.sha256 == _SHA256]
    if not urls:
        raise LookupError(f"conda-forge does not list {_CONDA_PACKAGE} {VERSION}")
    digest, _ = await download_and_extract(Client(), urls[0], scratch / "package", _SHA256)
    if digest != _SHA256:
        raise ValueError("the download's checksum is wrong")
