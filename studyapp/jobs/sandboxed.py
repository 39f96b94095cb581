"""The part of extraction that runs in the worker's sandbox, where there is no Django."""

import functools
from typing import Any

from extractor import extraction, readers, registry, tagging
from extractor.document import Document
from extractor.protocol import Keyphrase

# A study's extractors take turns on one document.
_tagged = functools.lru_cache(maxsize=1)(tagging.tag)


def run_model(document: Document, spec: str, parameters: dict[str, Any]) -> list[Keyphrase]:
    return extraction.rank(document, registry.load(spec, **parameters), tag=_tagged)


def extraction_record(data: bytes, name: str, spec: str, top: int | None) -> dict[str, Any]:
    """What `keyjury extract` prints for a file."""
    model = registry.load(spec)
    document = readers.read(data, name)
    return extraction.record(name, spec, document, extraction.rank(document, model, top))
