"""Answers kept on disk, so that a repeated run costs nothing and gives the same phrases."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from extractor.drafts import drafted
from extractor.pipeline import cache_folder

_FORMAT = 1


class CachedAnswer:
    """A file named by a hash of the request. It holds the phrases alone: no text, address or key."""

    def __init__(self, url: str, body: dict[str, Any]) -> None:
        digest = hashlib.sha256(json.dumps([_FORMAT, url, body], sort_keys=True).encode()).hexdigest()
        self._path: Path = cache_folder() / "llm" / digest[:2] / digest[2:]

    def read(self) -> list[str] | None:
        with suppress(OSError, ValueError):
            phrases = json.loads(self._path.read_bytes())
            if isinstance(phrases, list) and all(isinstance(phrase, str) for phrase in phrases):
                return phrases
        return None

    def write(self, phrases: list[str]) -> None:
        with suppress(OSError):  # a cache that cannot be written costs requests, not results
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with drafted(self._path) as draft:
                draft.write_text(json.dumps(phrases), "ascii")
