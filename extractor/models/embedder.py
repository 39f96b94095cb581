"""Sentence embeddings from an ONNX encoder, named on the Hugging Face hub or held in a folder."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from more_itertools import chunked

from extractor.errors import ModelError
from extractor.languages import ENGLISH
from extractor.models.hub import hub_file

DEFAULT_EMBEDDINGS = "Xenova/all-MiniLM-L6-v2"
PINNED = {DEFAULT_EMBEDDINGS: "751bff37182d3f1213fa05d7196b954e230abad9"}  # commits on the hub

_WINDOW = 256  # the tokens that the encoder reads at a time
_BATCH_TOKENS = 512
_OFFLINE = (
    "copy onnx/model.onnx and tokenizer.json into a folder and use embedrank,embeddings=FOLDER or "
    "KEYJURY_ENCODER=FOLDER"
)


class Embedder:
    """Gives unit vectors: the means of the encoder's token vectors."""

    def __init__(self, encoder: Path, tokenizer: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdigit() else 0
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # others need the cores too
        self._session = onnxruntime.InferenceSession(encoder, options, providers=["CPUExecutionProvider"])
        self._token_ids = _tokenising(tokenizer)

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Return a row for each text. A long text is read window by window, so that all of it counts."""
        windows_by_length: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)  # so none is padded
        for index, text in enumerate(texts):
            for window in _windows(self._token_ids(text)):
                windows_by_length[len(window)].append((index, window))

        sums: list[np.ndarray | float] = [0.0] * len(texts)
        for length, windows in windows_by_length.items():
            for batch in chunked(windows, _BATCH_TOKENS // length):
                indices, ids = zip(*batch, strict=True)
                for index, vector in zip(indices, self._encode(np.array(ids, np.int64)), strict=True):
                    sums[index] += vector
        vectors = np.array(sums)
        return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)

    def _encode(self, ids: np.ndarray) -> np.ndarray:
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        wanted = {entry.name: inputs[entry.name] for entry in self._session.get_inputs()}
        return self._session.run(None, wanted)[0].sum(axis=1)


def _tokenising(file: Path) -> Callable[[str], list[int]]:
    """Neither pads nor truncates. The extras `hf` and `keybert` bring tokenizers 0.x."""
    from tokenizers import Tokenizer

    tokenizer: Any = Tokenizer.from_file(str(file))
    if hasattr(tokenizer, "compile"):
        compiled = tokenizer.compile()
        return lambda text: compiled.encode(text, padding=None, truncation=None).ids
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return lambda text: tokenizer.encode(text).ids


def _windows(ids: list[int]) -> list[list[int]]:
    """Cut a text's tokens into windows, each between the encoder's opening and closing token."""
    opening, *body, closing = ids
    return [[opening, *part, closing] for part in chunked(body, _WINDOW - 2)] or [ids]


@lru_cache(maxsize=2)
def load_embedder(source: str = DEFAULT_EMBEDDINGS) -> Embedder:
    """`source` is a folder, or NAME or NAME@REVISION on the hub, which is downloaded once."""
    _require_onnxruntime()  # before 90 MB are downloaded for it
    folder = Path(source).expanduser()
    files = _files_in(folder) if folder.is_dir() else _files_from_hub(source)
    try:
        return Embedder(*files)
    except Exception as error:  # neither library has a base class for its errors
        raise ModelError(
            f"The embeddings in {source} cannot be loaded ({error}). Fetch them again."
        ) from error


@lru_cache(maxsize=8)
def revision_of(source: str) -> str:
    """What tells these embeddings from others of that name: their commit, or a hash of a folder's encoder."""
    folder = Path(source).expanduser()
    if not folder.is_dir():
        return _commit(source)[:12]
    with _files_in(folder)[0].open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]


def languages_of(source: str) -> tuple[str, ...] | None:
    """The default encoder has learned English alone. Whoever names another answers for it."""
    return (ENGLISH,) if source.partition("@")[0] == DEFAULT_EMBEDDINGS else None


def _require_onnxruntime() -> None:
    try:
        import_module("onnxruntime")
    except ImportError as error:
        raise ModelError(
            f"embedrank and the semantic scores need onnxruntime, which cannot be imported ({error}). Run "
            '`pip install "keyjury[embeddings]"`. If pip finds no version for this system, install keyjury '
            "under Python 3.13."
        ) from error


def _files_in(folder: Path) -> tuple[Path, Path]:
    for encoder in folder / "onnx" / "model.onnx", folder / "model.onnx":
        if encoder.is_file() and (folder / "tokenizer.json").is_file():
            return encoder, folder / "tokenizer.json"
    raise ModelError(f"{folder} must hold tokenizer.json, and model.onnx or onnx/model.onnx.")


def _files_from_hub(source: str) -> tuple[Path, Path]:
    fetch = partial(hub_file, source.partition("@")[0], _commit(source), remedy=_OFFLINE)
    return fetch("onnx/model.onnx"), fetch("tokenizer.json")


def _commit(source: str) -> str:
    name, _, revision = source.partition("@")
    if name in PINNED and PINNED[name].startswith(revision):
        return PINNED[name]
    return hub_file(name, revision or None, "tokenizer.json", _OFFLINE).parent.name
