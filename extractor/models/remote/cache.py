"""Answers kept on disk, so that a repeated run costs nothing and gives the same phrases."""

import hashlib
import json
import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from extractor.drafts import drafted
from extractor.pipeline import cache_folder

_FORMAT = 2
_UNCHECKED_FORMAT = 1  # written whether or not the answer was whole
_MOST_TOKENS_A_PHRASE = 40  # with its number and a line of explanation


class CachedAnswer:
    """A file named by a hash of the request. It holds the phrases alone: no text, address or key."""

    def __init__(self, url: str, body: dict[str, Any]) -> None:
        self._body = body
        self._path, self._unchecked = _path(_FORMAT, url, body), _path(_UNCHECKED_FORMAT, url, body)

    def read(self, wanted: float = math.inf) -> list[str] | None:
        if (phrases := _phrases_at(self._path)) is not None:
            return phrases
        phrases = _phrases_at(self._unchecked)
        return None if phrases and _seems_cut(phrases, wanted, self._body) else phrases

    def write(self, phrases: list[str]) -> None:
        with suppress(OSError):  # a cache that cannot be written costs requests, not results
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with drafted(self._path) as draft:
                draft.write_text(json.dumps(phrases), "ascii")


def _path(version: int, url: str, body: dict[str, Any]) -> Path:
    digest = hashlib.sha256(json.dumps([version, url, body], sort_keys=True).encode()).hexdigest()
    return cache_folder() / "llm" / digest[:2] / digest[2:]


def _phrases_at(path: Path) -> list[str] | None:
    with suppress(OSError, ValueError):
        phrases = json.loads(path.read_bytes())
        if isinstance(phrases, list) and all(isinstance(phrase, str) for phrase in phrases):
            return phrases
    return None


def _seems_cut(phrases: list[str], wanted: float, body: dict[str, Any]) -> bool:
    """Whether the list is short and could have filled its limit, or ends in half a word of the text."""
    most_tokens = (len(phrases) + 1) * _MOST_TOKENS_A_PHRASE
    if len(phrases) < wanted and most_tokens > body.get("max_tokens", math.inf):
        return True
    text = " ".join(" ".join(message["content"] for message in body.get("messages", [])).split())
    endings = re.findall(rf"\b{re.escape(phrases[-1])}(\w*)", text, re.IGNORECASE)
    return bool(endings) and not {"", "s", "es"}.intersection(endings)
