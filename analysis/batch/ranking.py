"""Read and rank the documents of a batch, in as many processes as were asked for."""

from collections.abc import Generator, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from analysis.batch.sources import Item
from analysis.benchmark.parallel import FAILURES_IN_A_ROW, Pool
from extractor import extraction
from extractor.document import Document
from extractor.errors import KeyjuryError, ModelError
from extractor.functions import as_model, from_argument
from extractor.protocol import Extractor
from extractor.quick_imports import import_spacy_without_torch
from extractor.readers import language, limits, read_file
from extractor.tagging import ensure_tagger

_AHEAD = 16  # so that the other jobs do not wait while one reads a thesis


class Outcome(NamedTuple):
    item: Item
    record: dict[str, Any] | None = None
    fault: str = ""  # with its place
    model_failed: bool = False


def ranked(items: Iterable[Item], spec: str, top: int | None, jobs: int) -> Generator[Outcome, None, None]:
    """In the order of the items. A model that cannot be loaded, or keeps failing, ends the batch."""
    _loaded.cache_clear()  # a folder may have been trained again since this process's last batch
    streak = 0
    with Pool(jobs, _AHEAD) as pool:
        for outcome in pool.map(partial(_rank, spec, top), items):
            yield outcome
            streak = 0 if outcome.record else streak + outcome.model_failed
            if streak == FAILURES_IN_A_ROW:
                raise ModelError(f"{spec} failed on {streak} documents in a row. Mend that and run again.")


def _rank(spec: str, top: int | None, item: Item) -> Outcome:
    model = _loaded(spec)
    if item.content is None:
        return Outcome(item, fault=item.fault)
    try:
        document = read_file(item.content) if isinstance(item.content, Path) else _checked(item.content)
    except (KeyjuryError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        return Outcome(item, fault=f"{item.place}: {cause}")
    try:
        phrases = extraction.rank(document, model, top)
    except Exception as error:  # anyone's model may run here, and one document must not end a long run
        cause = error if isinstance(error, KeyjuryError) else f"{spec} raised {error!r}."
        return Outcome(item, fault=f"{item.place}: {cause}", model_failed=True)
    return Outcome(item, extraction.record(item.file, spec, document, phrases) | _about(item, document))


def _checked(document: Document) -> Document:
    """A record's text passes no reader, and is held to the same rules here."""
    limits.check_text(document.text)
    if not document.words:
        raise KeyjuryError("the record has no text.")
    language.require_english(document.text)
    return document


def _about(item: Item, document: Document) -> dict[str, Any]:
    """The readers refuse every language but English."""
    return {"id": item.id, "title": document.title, "keywords": list(document.keywords), "language": "en"}


@cache
def _loaded(spec: str) -> Extractor:
    model = as_model(from_argument(spec))
    if getattr(model, "needs_tags", True):
        ensure_tagger()
        import_spacy_without_torch()
    return model
