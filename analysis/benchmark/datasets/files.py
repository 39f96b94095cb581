"""Read the lines of a text file as it may have been saved: gzipped, and in any encoding."""

import gzip
import json
import re
import zlib
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets.record import DatasetError
from extractor.readers.encoding import encoding_of

MAX_LINE_CHARACTERS = 50_000_000
_HEAD_BYTES = 2**22
_UNDECODED = re.compile("[\udc80-\udcff]")  # how "surrogateescape" keeps such bytes


def lines(path: Path, fallback: str | None = None) -> Generator[str, None, None]:
    """Stream the lines. Without a `fallback`, which serves if chardet names nothing, they must be Unicode."""
    with path.open("rb") as file:
        opener: Any = gzip.open if file.read(2) == b"\x1f\x8b" else open
    try:
        with opener(path, "rb") as file:
            found = encoding_of(_telling(file.read(_HEAD_BYTES))) or fallback or "utf-8"
        encoding = found if fallback or found.startswith("utf") else "utf-8"
        with opener(path, "rt", encoding=encoding, errors="surrogateescape") as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE_CHARACTERS), ""), start=1):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise DatasetError(
                        f"{path}, line {number}: the line is too long. Put one record on a line."
                    )
                if not line.isascii() and _UNDECODED.search(line):
                    raise DatasetError(
                        f"{path}, line {number}: the text is not UTF-8. Save the file as UTF-8."
                    )
                yield line
    except (EOFError, gzip.BadGzipFile, zlib.error, UnicodeError) as error:
        raise DatasetError(f"{path} is damaged or cut short ({error}). Copy it again.") from error


def json_objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Stream a JSON Lines file as (line number, object), passing over blank lines."""
    for number, line in enumerate(lines(path), start=1):
        if not line.strip():
            continue
        try:
            yield number, json_object(line)
        except ValueError as error:
            raise DatasetError(f"{path}, line {number}: {error}") from error


def json_object(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise ValueError(
            f"not valid JSON ({getattr(error, 'msg', 'too large a value')}). "
            "Each line must hold one whole JSON object."
        ) from error
    if not isinstance(value, dict):
        raise ValueError("each line must hold one JSON object, {...}.")
    return value


def suffix(path: Path) -> str:
    """The suffix that tells the format: ".jsonl" for "test.JSONL.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _telling(head: bytes) -> bytes:
    """Lines of plain ASCII say nothing of the encoding, and would drown a few accents. UTF-16 has zeros."""
    return b"".join(line for line in head.splitlines(keepends=True) if not line.isascii() or b"\0" in line)
