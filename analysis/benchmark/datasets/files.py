"""Read the lines of a text file as it may have been saved: gzipped, and in any encoding."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets.record import DatasetError
from extractor.readers.encoding import encoding_of

MAX_LINE_CHARACTERS = 50_000_000
_SAMPLE_BYTES = 200_000
_NOT_UTF8 = re.compile("[\udc80-\udcff]")  # how "surrogateescape" keeps such bytes


def lines(path: Path, fallback: str | None = None) -> Iterator[str]:
    """Stream the lines; one that is not UTF-8 is decoded as `fallback`, or refused if there is none."""
    for number, line in enumerate(_escaped_lines(path), start=1):
        if len(line) == MAX_LINE_CHARACTERS:
            raise DatasetError(f"{path}, line {number}: the line is too long. Put one record on a line.")
        if line.isascii() or not _NOT_UTF8.search(line):
            yield line
        elif fallback:
            yield line.encode(errors="surrogateescape").decode(fallback, "replace")
        else:
            raise DatasetError(f"{path}, line {number}: the text is not UTF-8. Save the file as UTF-8.")


def legacy_encoding(path: Path) -> str | None:
    """The encoding of the lines that are not UTF-8, however far down they start."""
    sample = b""
    for line in filter(_NOT_UTF8.search, filterfalse(str.isascii, _escaped_lines(path))):
        sample += line.encode(errors="surrogateescape")
        if len(sample) > _SAMPLE_BYTES:
            break
    return encoding_of(sample)


def json_objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Stream a JSON Lines file as (line number, object), passing over blank lines."""
    for number, line in enumerate(lines(path), start=1):
        if not line.strip():
            continue
        try:
            value = json.loads(line.lstrip("\ufeff"))
        except (ValueError, RecursionError) as error:
            raise DatasetError(
                f"{path}, line {number}: not valid JSON ({getattr(error, 'msg', 'too large a value')}). "
                "Each line must hold one whole JSON object."
            ) from error
        if not isinstance(value, dict):
            raise DatasetError(f"{path}, line {number}: each line must hold one JSON object, {{...}}.")
        yield number, value


def suffix(path: Path) -> str:
    """The suffix that tells the format: ".jsonl" for "test.JSONL.gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _escaped_lines(path: Path) -> Iterator[str]:
    with path.open("rb") as file:
        opener: Any = gzip.open if file.read(2) == b"\x1f\x8b" else open
    try:
        with opener(path, "rb") as file:
            marked = encoding_of(file.read(4))
        encoding = marked if marked in ("utf-16", "utf-32") else "utf-8-sig"
        with opener(path, "rt", encoding=encoding, errors="surrogateescape") as file:
            yield from iter(lambda: file.readline(MAX_LINE_CHARACTERS), "")
    except (EOFError, gzip.BadGzipFile, zlib.error, UnicodeError) as error:
        raise DatasetError(f"{path} is damaged or cut short ({error}). Copy it again.") from error
