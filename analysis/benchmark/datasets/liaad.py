"""LIAAD's layout: `docsutf8/ID.txt` beside `keys/ID.key`, which has a phrase a line."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from analysis.benchmark.datasets import fields, files
from analysis.benchmark.datasets.dataset import Reader
from analysis.benchmark.datasets.record import UNNAMED_KIND, DatasetError, Record

_KEYWORDS_HEADING = r"(?:[ \t]*key[ -]?words?:?[ \t]*\n)?"


def readers(folder: Path) -> dict[str, Reader]:
    is_liaad = (folder / "docsutf8").is_dir() and (folder / "keys").is_dir()
    return {"test": partial(_read, folder)} if is_liaad else {}


def _read(folder: Path) -> Iterator[Record]:
    names = {
        path.stem for pattern in ("docsutf8/[!.]*.txt", "keys/[!.]*.key") for path in folder.glob(pattern)
    }
    for name in sorted(names):
        path = folder / "docsutf8" / f"{name}.txt"
        text, keys = _content(path), _content(folder / "keys" / f"{name}.key")
        if keys.startswith("\t"):
            # Schutz2008: a tab opens the gold and another the 2008 system's predictions.
            phrases = fields.phrases(keys.split("\t")[1].splitlines(), "keys")
            text = _without_keyword_block(text, phrases)
        else:
            phrases = fields.phrases(keys.splitlines(), "keys")
            text = text.replace("\n\t", " ")  # Inspec indents the lines that continue a paragraph
        yield Record(name, str(path), "", text, {UNNAMED_KIND: tuple((phrase,) for phrase in phrases)})


def _content(path: Path) -> str:
    if not path.is_file():
        raise DatasetError(f"{path} is missing. Each text needs its key file, and each key file its text.")
    return fields.string("".join(files.lines(path, "cp1252")), "text")


def _without_keyword_block(text: str, phrases: list[str]) -> str:
    """Cut the run of lines that lists the gold, which would give an extractor the answers."""
    if not phrases:
        return text
    phrase = "|".join(re.escape(phrase) for phrase in phrases)
    block = rf"^{_KEYWORDS_HEADING}(?:[ \t]*(?:{phrase})[ \t]*(?:\n+|\Z))+"
    runs = list(re.finditer(block, text, re.IGNORECASE | re.MULTILINE))
    longest = max(runs, key=lambda run: len(run[0]), default=None)
    return text if longest is None else f"{text[: longest.start()]}\n{text[longest.end() :]}"
