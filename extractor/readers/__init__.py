"""Bytes in, a `Document` out."""

import functools
import io
from pathlib import Path

from extractor.document import Document
from extractor.errors import UnreadableDocument
from extractor.isolation import Sandbox
from extractor.readers import limits
from extractor.readers.cleaning import clean_text

__all__ = ["read", "read_file", "read_text"]


def read(data: bytes, name: str = "") -> Document:
    """Read a file's content in this process, without a limit on time or memory."""
    limits.check_size(len(data))
    if data.startswith(b"%PDF"):
        from pdfminer.high_level import extract_text

        return read_text(extract_text(io.BytesIO(data)))
    if data.startswith(b"PK"):
        import docx

        return read_text("\n\n".join(part.text for part in docx.Document(io.BytesIO(data)).paragraphs))
    return read_text(data.decode(errors="replace"))


def read_text(text: str) -> Document:
    """Read text that was typed or pasted."""
    document = Document.from_paragraphs(clean_text(text))
    if not document.words:
        raise UnreadableDocument("empty", "This document is empty. Choose a file that has text in it.")
    limits.check_length(document.words)
    return document


def read_file(path: str | Path) -> Document:
    """Read a file in a child process, under the limits on time and memory."""
    with Path(path).open("rb") as file:
        data = file.read(limits.MAX_BYTES + 1)
    limits.check_size(len(data))
    return _sandbox().call(read, data, Path(path).name)


@functools.cache
def _sandbox() -> Sandbox:
    return Sandbox(seconds=limits.READ_SECONDS, megabytes=limits.READ_MEGABYTES)
