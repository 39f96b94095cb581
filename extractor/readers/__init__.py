"""Bytes in, a `Document` out. Each format has a module with a `read` function, imported when needed."""

import functools
import importlib
from pathlib import Path

from extractor.document import Document
from extractor.errors import UnreadableDocument
from extractor.isolation import Sandbox
from extractor.readers import limits, refusals

__all__ = ["read", "read_file", "read_text"]

_FILE_NAMES = {
    "pdf": "PDF",
    "docx": "Word file",
    "doc": "Word file",
    "odt": "ODT file",
    "rtf": "RTF file",
    "jats": "XML file",
}


def read(data: bytes, name: str = "") -> Document:
    """Read a file's content in this process, or raise `UnreadableDocument`.

    The content alone decides the format; `name` only labels the refusal's traceback.
    """
    from extractor.readers import encoding, formats

    try:
        limits.check_size(len(data))
        format = formats.binary_format(data)
        return _read_as(format, data) if format else read_text(encoding.decode(data))
    except UnreadableDocument as refusal:
        refusal.add_note(f"While reading {name or 'a file'}")
        raise


def read_text(text: str) -> Document:
    """Read plain text, Markdown, HTML or JATS that is already decoded, such as a pasted abstract."""
    from extractor.readers import encoding, formats

    text = encoding.normalised(text)
    format = formats.text_format(text)
    if format not in ("html", "jats"):
        limits.check_text(text)
    return _read_as(format, text)


def read_file(path: str | Path) -> Document:
    """Read a file in a child process, under the limits on time and memory."""
    with Path(path).open("rb") as file:
        data = file.read(limits.MAX_BYTES + 1)
    limits.check_size(len(data))
    return _sandbox().call(read, data, Path(path).name)


def _read_as(format: str, content: bytes | str) -> Document:
    reader = importlib.import_module(f"{__name__}.{format}")
    try:
        return _usable(reader.read(content))
    except (UnreadableDocument, ImportError, MemoryError):
        raise
    except Exception as error:  # the libraries fail on a broken file in every possible way
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):  # Python's limit, or lxml's
            raise refusals.too_deep() from error
        raise refusals.damaged(_FILE_NAMES.get(format, "file")) from error


def _usable(document: Document) -> Document:
    from extractor.readers import language

    if not document.blocks and not document.title:
        raise refusals.empty()
    if not any(map(str.isalnum, document.text)):
        raise refusals.no_running_text()
    language.require_english(document.text)
    return document


@functools.cache
def _sandbox() -> Sandbox:
    return Sandbox(seconds=limits.READ_SECONDS, megabytes=limits.READ_MEGABYTES)
