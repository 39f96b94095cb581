"""Which files a model's name stands for: a folder, or one commit on the Hugging Face hub."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from extractor.errors import ModelError
from extractor.models.hub import hub_file

_CONFIG = "config.json"
_NOT_THE_MODEL = ("optimizer", "scheduler", "rng_state", "trainer_state", "training_args", "README", ".")


class Checkpoint(NamedTuple):
    source: str  # a name on the hub, or an absolute path
    commit: str | None  # on the hub
    revision: str  # for signatures: the commit, or a hash of the folder's files
    config: Path

    @property
    def address(self) -> str:
        """What names the same files from any working folder, and after the hub's branch has moved."""
        return f"{self.source}@{self.commit}" if self.commit else self.source

    @property
    def options(self) -> dict[str, Any]:
        """For every call that loads it."""
        return {"revision": self.commit, "trust_remote_code": False}

    def settings(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.config.read_bytes()))
        except (OSError, TypeError, ValueError) as error:
            raise ModelError(f"The {_CONFIG} of {self.source} cannot be read. Fetch it again.") from error


def locate(source: str) -> Checkpoint:
    """`source` is a folder, NAME or NAME@REVISION. Of a model on the hub, this fetches only the config."""
    path = os.path.expanduser(source)  # noqa: PTH111 - os.path raises for no name, however odd or long
    if os.path.isdir(path):  # noqa: PTH112
        return _in_folder(Path(path).resolve())
    if source.startswith((".", "/", "~")) or "\\" in source:
        raise ModelError(f"There is no folder at {source}.")
    name, _, revision = source.partition("@")
    config = hub_file(name, revision or None, _CONFIG, "name a folder with the model")
    return Checkpoint(name, config.parent.name, config.parent.name[:12], config)


@contextmanager
def loading(checkpoint: Checkpoint) -> Iterator[None]:
    try:
        yield
    except ModelError:
        raise
    except Exception as error:  # the libraries have no base class for their errors
        cause = str(error).strip().partition("\n")[0][:300]
        raise ModelError(
            f"{checkpoint.source} cannot be loaded ({type(error).__name__}: {cause}). Check the connection, "
            "and that its weights and tokenizer are whole. keyjury runs no code that comes with a model."
        ) from error


def _in_folder(folder: Path) -> Checkpoint:
    if not (folder / _CONFIG).is_file():
        raise ModelError(f"{folder} has no {_CONFIG}. Name the folder that `save_pretrained` wrote.")
    parts = [*folder.iterdir(), *folder.glob("[0-9]_*/*")]  # sentence-transformers numbers its modules
    files = sorted(file for file in parts if file.is_file() and not file.name.startswith(_NOT_THE_MODEL))
    try:
        hashes = [_hash(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files]
    except OSError as error:
        raise ModelError(f"{error.filename} cannot be read: {error.strerror}.") from error
    return Checkpoint(str(folder), None, hashlib.sha256(b"".join(hashes)).hexdigest()[:12], folder / _CONFIG)


@lru_cache(maxsize=256)
def _hash(file: Path, *stamp: int) -> bytes:
    """`stamp` only keys the cache, so that weights are read again when they change, and not otherwise."""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").digest()
