"""Check a reader's text against a folder's `expected.json`."""

import re
import unicodedata
from itertools import pairwise
from typing import Any

Entry = dict[str, Any]


def count(entry: Entry) -> int:
    return len(entry["contains"]) + len(entry["lacks"]) + len(entry["apart"]) + 1


def misses(entry: Entry, text: str) -> list[str]:
    """The expectations that the text of a file does not meet."""
    whole = _comparable(text)
    blocks = [_comparable(block) for block in re.split(r"\n\s*\n", text) if block.strip()]
    least, most = entry["words"]
    words = len(text.split())
    return [
        *(f"lacks {part!r}" for part in entry["contains"] if _comparable(part) not in whole),
        *(f"has {part!r}" for part in entry["lacks"] if _comparable(part) in whole),
        *(f"does not part {a!r} from {b!r}" for a, b in entry["apart"] if not _are_apart(a, b, blocks)),
        *([] if least <= words <= most else [f"has {words} words, not {least} to {most}"]),
    ]


def is_right_refusal(entry: Entry, message: str) -> bool:
    return entry["outcome"] != "read" and any(
        word.lower() in message.lower() for word in entry["refusal_mentions"]
    )


def _are_apart(end: str, start: str, blocks: list[str]) -> bool:
    return any(a.endswith(_comparable(end)) and b.startswith(_comparable(start)) for a, b in pairwise(blocks))


def _comparable(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).lower().split())
