"""How a predictions file names a document. An export holds hashes of the names, which may be private."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import PurePosixPath

from analysis.benchmark.datasets.fields import identifier


def names_of(external_id: str, filename: str, key: str) -> list[str]:
    """Best first."""
    path = PurePosixPath(filename)
    without_suffix = str(path.parent / path.stem) if filename else ""
    names = [
        name for name in (external_id, filename, without_suffix, key, path.name, path.stem) if name.strip()
    ]
    return list(dict.fromkeys([*names, *map(identifier, names)]))  # as a table's reader takes "1.0"


@lru_cache(maxsize=2**16)
def name_hash(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:16]


def hashes_of(external_id: str, filename: str, key: str, earlier: Iterable[str]) -> list[str]:
    """Of a document's names, and then those that it kept from before a copy or an export."""
    return list(dict.fromkeys([*map(name_hash, names_of(external_id, filename, key)), *earlier]))


def by_hash(names: Iterable[str]) -> dict[str, str]:
    return {name_hash(name): name for name in names}
