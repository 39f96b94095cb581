"""The whole way from a file or a text to ranked phrases, for Python, the command line and the API."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from extractor import languages, tagging
from extractor.document import Document
from extractor.errors import KeyjuryError
from extractor.protocol import Extractor, Keyphrase
from extractor.readers import read, read_text
from extractor.serving import require_language
from extractor.tagged import TaggedDocument

_FILE_NAME = re.compile(r"(?:\S*|\S*[/\\].*)\.(?:pdf|docx?|odt|rtf|html?|n?xml|txt|md)", re.IGNORECASE)


def as_document(source: str | os.PathLike[str] | Document, language: str | None = None) -> Document:
    """A string is a path if it names a file, or plainly means to; any other string is the text itself."""
    if isinstance(source, Document):
        return replace(source, language=languages.parse(language)) if language else source
    if isinstance(source, str) and not _is_path(source):
        return read_text(source, language)
    path = Path(source).expanduser()
    return read(path.read_bytes(), path.name, language)


def _is_path(text: str) -> bool:
    # Unlike Path.is_file, os.path.isfile answers False for a text that is too long to be a name.
    return len(text) < 1024 and (os.path.isfile(text) or bool(_FILE_NAME.fullmatch(text)))  # noqa: PTH113


def rank(
    document: Document,
    model: Extractor,
    top: int | None = None,
    tag: Callable[[Document], TaggedDocument] = tagging.tag,
) -> list[Keyphrase]:
    """Tag a document, unless the model reads only its text, and rank its phrases."""
    if top is not None and top < 1:
        raise KeyjuryError(f"`top` must be at least 1, not {top}. Leave it out to get every phrase.")
    require_language(model, document.language)
    tagged = tag(document) if getattr(model, "needs_tags", True) else TaggedDocument(document, [], [], [], [])
    return [Keyphrase(text, float(score)) for text, score in model.rank(tagged)[:top]]


def record(file: str, spec: str, document: Document, phrases: list[Keyphrase]) -> dict[str, Any]:
    """The JSON of `keyjury extract` and of the API's extractor service."""
    return {
        "file": file,
        "model": spec,
        "words": document.words,
        "phrases": [
            {"rank": position, "phrase": text, "score": score}
            for position, (text, score) in enumerate(phrases, start=1)
        ],
        "language": document.language,
    }
