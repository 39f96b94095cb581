"""A panel on disk: one NumPy archive of plain arrays, which runs no code when it is read."""

import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from extractor.drafts import drafted
from extractor.errors import ModelError
from extractor.models.jury.evidence import EDITION
from extractor.models.jury.gate import Gate
from extractor.models.jury.layout import Array
from extractor.models.jury.lexicon import Lexicon
from extractor.models.jury.panel import Panel, Ranker
from extractor.models.jury.trees import Trees
from extractor.trained import damaged

FILE = "jury.npz"
FORMAT = EDITION  # covers which candidates a model is for, and what each stored feature name means

Part = TypeVar("Part", Gate, Lexicon, Trees)


def save(panel: Panel, folder: Path) -> None:
    arrays: dict[str, Any] = {
        "format": panel.edition,
        "taught": panel.taught,
        "collections": list(panel.jurors),
    }
    for number, ranker in enumerate([panel.general, *panel.jurors.values()]):
        arrays |= _arrays_of(ranker.lexicon, f"lexicon{number}") | _arrays_of(ranker.trees, f"trees{number}")
    if panel.gate:
        arrays |= _arrays_of(panel.gate, "gate")
    with drafted(folder / FILE) as draft:
        np.savez_compressed(draft, **arrays)


def load(folder: Path) -> Panel:
    path = folder / FILE
    try:
        with np.load(path, allow_pickle=False) as arrays:
            if arrays["format"] > FORMAT:
                raise ModelError(
                    f"{path} has format {arrays['format']}, and this keyjury reads up to {FORMAT}. "
                    "Upgrade keyjury, or train the model again."
                )
            jurors = {str(name): _ranker(arrays, n) for n, name in enumerate(arrays["collections"], start=1)}
            gate = _part(Gate, arrays, "gate") if len(jurors) > 1 else None
            return Panel(_ranker(arrays, 0), arrays["taught"], jurors, gate, int(arrays["format"]))
    except (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise damaged(path) from error


def _arrays_of(part: Gate | Lexicon | Trees, prefix: str) -> dict[str, Array]:
    return {f"{prefix}.{field.name}": getattr(part, field.name) for field in fields(part)}


def _part(kind: type[Part], arrays: Mapping[str, Array], prefix: str) -> Part:
    return kind(*(arrays[f"{prefix}.{field.name}"] for field in fields(kind)))


def _ranker(arrays: Mapping[str, Array], number: int) -> Ranker:
    return Ranker(_part(Lexicon, arrays, f"lexicon{number}"), _part(Trees, arrays, f"trees{number}"))
