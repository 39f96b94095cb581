"""Where a language's spaCy pipeline comes from: a folder, an installed package, or one download."""

import json
import os
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from extractor import languages
from extractor.drafts import drafted
from extractor.errors import ModelError
from extractor.languages import ENGLISH, Pipeline

NAME = languages.get(ENGLISH).pipeline.name
VERSION = languages.get(ENGLISH).pipeline.version
_DOWNLOAD_SECONDS = 300


def cache_folder() -> Path:
    """The folder for what can be fetched or computed again; it is not part of an installation's state."""
    return Path(os.environ.get("KEYJURY_CACHE_DIR") or platformdirs.user_cache_path("keyjury")).expanduser()


def pipeline_folder(language: str = ENGLISH) -> Path:
    """Return the folder that holds the pipeline's `config.cfg`, downloading it if there is none."""
    return _provided(language) or _cached(language)


def pipeline_name(language: str = ENGLISH) -> str:
    """The name and version of the pipeline that would be used, found without loading or fetching it."""
    with suppress(ModelError, OSError, ValueError, KeyError):  # loading it will say what is wrong
        if folder := _provided(language):
            return "{lang}_{name}-{version}".format_map(json.loads((folder / "meta.json").read_bytes()))
    return _full_name(languages.get(language).pipeline)


def setting_for(language: str) -> str:
    """The environment variable that names a folder to take the pipeline from."""
    return "KEYJURY_SPACY_MODEL" + ("" if language == ENGLISH else f"_{language.upper()}")


def _full_name(pipeline: Pipeline) -> str:
    return f"{pipeline.name}-{pipeline.version}"


def _provided(language: str) -> Path | None:
    if chosen := os.environ.get(setting_for(language)):
        return _chosen(Path(chosen).expanduser(), setting_for(language))
    installed = next(filter(None, map(find_spec, _packages(language))), None)
    return _pipeline_in(Path(installed.origin).parent) if installed and installed.origin else None


def _packages(language: str) -> list[str]:
    """Any size will do, but not for English: `jury` learned from the tags of one."""
    name = languages.get(language).pipeline.name
    sizes = () if language == ENGLISH else ("lg", "md", "sm")
    return [name, *(f"{name.rpartition('_')[0]}_{size}" for size in sizes)]


def _pipeline_in(folder: Path) -> Path | None:
    """A pipeline's Python package keeps the pipeline one level down, so look there too."""
    configs = [*folder.glob("config.cfg"), *sorted(folder.glob("*/config.cfg"))]
    return configs[0].parent if configs else None


def _chosen(folder: Path, setting: str) -> Path:
    if pipeline := _pipeline_in(folder):
        return pipeline
    raise ModelError(
        f"{setting} is {folder}, which holds no spaCy pipeline (no config.cfg). "
        "Point it at the pipeline's folder, or unset it."
    )


def _cached(language: str) -> Path:
    folder = cache_folder() / _full_name(languages.get(language).pipeline)
    if not folder.is_dir():
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _download(language, folder)
    return folder


def _download(language: str, folder: Path) -> None:
    import asyncio  # here, since every job's process imports this module and hardly any downloads
    from concurrent.futures import ThreadPoolExecutor

    pipeline = languages.get(language).pipeline
    missing = f"The {languages.name_of(language)} tagger is not installed"
    remedy = (
        f"spaCy's {pipeline.name} {pipeline.version} (`python -m spacy download {pipeline.name}`), "
        f"or set {setting_for(language)} to a copy of its folder."
    )
    if not pipeline.sha256:
        raise ModelError(f"{missing}. Install {remedy}")
    with drafted(folder) as draft:
        try:
            with ThreadPoolExecutor() as thread:  # the caller, a notebook say, may have an event loop
                fetching = asyncio.wait_for(_fetch(pipeline, draft.parent), _DOWNLOAD_SECONDS)
                thread.submit(asyncio.run, fetching).result()
        except Exception as error:  # rattler's errors share no narrower base
            raise ModelError(
                f"{missing}, and downloading it failed ({str(error) or 'timed out'}). "
                f"Connect to the internet and try again, or install {remedy}"
            ) from error
        Path(draft.parent, "package", "site-packages", pipeline.name, folder.name).rename(draft)


async def _fetch(pipeline: Pipeline, scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    package, checksum = f"spacy-model-{pipeline.name}", bytes.fromhex(pipeline.sha256)
    found = await Gateway(cache_dir=scratch / "index").query(
        ["conda-forge"], ["noarch"], [f"{package} =={pipeline.version}"], recursive=False
    )
    urls = [record.url for records in found for record in records if record.sha256 == checksum]
    if not urls:
        raise LookupError(f"conda-forge does not list {package} {pipeline.version}")
    digest, _ = await download_and_extract(Client(), urls[0], scratch / "package", checksum)
    if digest != checksum:
        raise ValueError("the download's checksum is wrong")
