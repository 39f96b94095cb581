"""Read the lines of a text file as it may have been saved: gzipped, with a byte order mark, or as UTF-16."""

import codecs
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analysis.benchmark.datasets.record import DatasetError

MAX_LINE_CHARACTERS = 50_000_000


def lines(path: Path, fallback: str | None = None) -> Iterator[str]:
    """Stream the lines; one that is not UTF-8 is decoded as `fallback`, or refused if there is none."""
    try:
        with _open(path) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""), start=1):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise DatasetError(
                        f"{path}, line {number}: the line is too long. Put one record on a line."
                    )
                yield line if line.isascii() else _decoded(line, f"{path}, line {number}", fallback)
    except (EOFError, gzip.BadGzipFile, zlib.error, UnicodeError) as error:
        raise DatasetError(f"{path} is damaged or cut short ({error}). Copy it again.") from error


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


def _open(path: Path) -> io.TextIOWrapper:
    with path.open("rb") as file:
        gzipped = file.read(2) == b"\x1f\x8b"
    opener: Any = gzip.open if gzipped else open
    with opener(path, "rb") as file:
        wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return opener(path, "rt", encoding="utf-16" if wide else "utf-8-sig", errors="surrogateescape")


def _decoded(line: str, place: str, fallback: str | None) -> str:
    data = line.encode("utf-8", "surrogateescape")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        if fallback is None:
            raise DatasetError(f"{place}: the text is not UTF-8. Save the file as UTF-8.") from error
        return data.decode(fallback, "replace")
