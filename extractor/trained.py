"""The `model.json` that says which model a trained folder belongs to."""

import hashlib
import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from extractor.errors import ModelError
from extractor.languages import ENGLISH

FORMAT = 2  # from 2, a folder says which documents, in which languages, it learned from
MANIFEST = "model.json"


class Manifest(NamedTuple):
    model: str
    parameters: dict[str, Any]
    fingerprint: str  # of the learned files, so that a run can say which training it used


def write_manifest(
    folder: Path, model: str, parameters: dict[str, Any], languages: Collection[str] = ()
) -> None:
    manifest = Manifest(model, parameters, _fingerprint(folder))
    stored = {"format": FORMAT, **manifest._asdict(), "languages": sorted(languages or [ENGLISH])}
    text = json.dumps(stored, indent=2)
    (folder / MANIFEST).write_text(text + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise ModelError(f"{folder} is not a trained model: it has no {MANIFEST}. `keyjury train` makes one.")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise ModelError(
                f"{folder} has format {stored['format']}, and this keyjury reads up to {FORMAT}. "
                "Upgrade keyjury, or train the model again."
            )
        return Manifest(str(stored["model"]), dict(stored["parameters"]), str(stored.get("fingerprint", "")))
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(path) from error


def languages_learned(folder: Path) -> tuple[str, ...]:
    """Those of the documents that it was trained on. A folder that does not say knew English only."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return tuple(map(str, json.loads((folder / MANIFEST).read_bytes())["languages"]))
    return (ENGLISH,)


def damaged(path: Path) -> ModelError:
    return ModelError(f"{path} is missing or damaged. Copy the trained folder again, or train it again.")


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        if path.is_file() and path.name != MANIFEST:
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
