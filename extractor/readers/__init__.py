"""Bytes in, a `Document` out. Each format has a module with a `read` function, imported when needed."""

import functools
import importlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from extractor import languages
from extractor.document import Document
from extractor.errors import KeyjuryError, UnreadableDocument
from extractor.isolation import Sandbox
from extractor.readers import limits, refusals
from extractor.readers.language import identify
from extractor.readers.localisation import reading_in

__all__ = ["read", "read_file", "read_text"]

_FILE_NAMES = {
    "pdf": "PDF",
    "docx": "Word file",
    "doc": "Word file",
    "odt": "ODT file",
    "rtf": "RTF file",
    "jats": "XML file",
}


def read(data: bytes, name: str = "", language: str | None = None, among: Sequence[str] = ()) -> Document:
    """Read a file's content in this process, or raise `UnreadableDocument`.

    The content alone decides the format; `name` only labels the refusal's traceback. The language is
    detected, unless `language` gives it. One that is not `among` some codes, if there are any, is refused.
    """
    from extractor.readers import encoding, formats

    try:
        limits.check_size(len(data))
        format = formats.binary_format(data)
        if format:
            return _read_as(format, data, language, among)
        return read_text(encoding.decode(data), language, among)
    except UnreadableDocument as refusal:
        refusal.add_note(f"While reading {name or 'a file'}")
        raise


def read_text(text: str, language: str | None = None, among: Sequence[str] = ()) -> Document:
    """Read plain text, Markdown, HTML or JATS that is already decoded, such as a pasted abstract."""
    from extractor.readers import encoding, formats

    text = encoding.normalised(text)
    format = formats.text_format(text)
    if format not in ("html", "jats"):
        limits.check_text(text)
    return _read_as(format, text, language, among)


def read_file(path: str | Path, language: str | None = None) -> Document:
    """Read a file in a child process, under the limits on time and memory."""
    with Path(path).open("rb") as file:
        data = file.read(limits.MAX_BYTES + 1)
    limits.check_size(len(data))
    return _sandbox().call(read, data, Path(path).name, language)


def _read_as(format: str, content: bytes | str, language: str | None, among: Sequence[str]) -> Document:
    """Only its text tells a document's language. If that is not the one assumed, it is read once more."""
    if language:
        return _read_in(languages.parse(language), format, content)
    document = _read_in(among[0] if len(among) == 1 else languages.ENGLISH, format, content)
    found = identify(document.text, among)
    return document if found == document.language else _read_in(found, format, content)


def _read_in(language: str, format: str, content: bytes | str) -> Document:
    reader = importlib.import_module(f"{__name__}.{format}")
    try:
        with reading_in(language):
            return replace(_usable(reader.read(content)), language=language)
    except (KeyjuryError, ImportError, MemoryError):
        raise
    except Exception as error:  # the libraries fail on a broken file in every possible way
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):  # Python's limit, or lxml's
            raise refusals.too_deep() from error
        raise refusals.damaged(_FILE_NAMES.get(format, "file")) from error


def _usable(document: Document) -> Document:
    if not document.blocks and not document.title:
        raise refusals.empty()
    if not any(map(str.isalnum, document.text)):
        raise refusals.no_running_text()
    return document


@functools.cache
def _sandbox() -> Sandbox:
    return Sandbox(seconds=limits.READ_SECONDS, megabytes=limits.READ_MEGABYTES)
