"""Read and rank the documents of a batch, in as many processes as were asked for."""

import unicodedata
from collections.abc import Generator, Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from analysis.batch.sources import Item
from analysis.benchmark.parallel import FAILURES_IN_A_ROW, Pool
from extractor import extraction, languages, registry, specs, tagging
from extractor.document import Document
from extractor.errors import KeyjuryError, ModelError
from extractor.functions import as_model, file_of, from_argument
from extractor.languages.names import NAMES
from extractor.protocol import Extractor
from extractor.quick_imports import import_spacy_without_torch
from extractor.readers import limits, read_file
from extractor.readers.language import identify
from extractor.serving import LanguageNotServed, require_language

_AHEAD = 16  # so that the other jobs do not wait while one reads a thesis


class Outcome(NamedTuple):
    item: Item
    record: dict[str, Any] | None = None
    fault: str = ""  # with its place
    model_failed: bool = False


def ranked(
    items: Iterable[Item], spec: str, top: int | None, jobs: int, language: str | None = None
) -> Generator[Outcome, None, None]:
    """In the order of the items. A missing model or tagger ends the batch, as a model's outage does."""
    _loaded.cache_clear()  # a folder may have been trained again since this process's last batch
    if language and not file_of(spec):
        registry.require_languages(spec, [language])
    streak = 0
    with Pool(jobs, _AHEAD) as pool:
        for outcome in pool.map(partial(_rank, spec, top, language), items):
            yield outcome
            streak = 0 if outcome.record else streak + outcome.model_failed
            if streak == FAILURES_IN_A_ROW:
                raise ModelError(f"{spec} failed on {streak} documents in a row. Mend that and run again.")


def _rank(spec: str, top: int | None, language: str | None, item: Item) -> Outcome:
    _loaded(spec)
    if item.content is None:
        return Outcome(item, fault=item.fault)
    try:
        if isinstance(item.content, Path):
            document = read_file(item.content, language)
        else:
            document = _checked(item.content, language or item.language)
    except (KeyjuryError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        return Outcome(item, fault=f"{item.place}: {cause}")
    spec = registry.spec_in(document.language, spec)
    model = _loaded(spec)
    try:
        require_language(model, document.language, "" if file_of(spec) else specs.parse(spec)[0])
    except LanguageNotServed as error:  # no outage, however many such documents follow
        return Outcome(item, fault=f"{item.place}: {error}")
    if getattr(model, "needs_tags", True):
        _load_tagger(document.language)
    try:
        phrases = extraction.rank(document, model, top)
    except Exception as error:  # anyone's model may run here, and one document must not end a long run
        cause = error if isinstance(error, KeyjuryError) else f"{spec} raised {error!r}."
        return Outcome(item, fault=f"{item.place}: {cause}", model_failed=True)
    return Outcome(item, extraction.record(item.file, spec, document, phrases) | _about(item, document))


def _checked(document: Document, stated: str) -> Document:
    """A record's text passes no reader, and is held to the same rules here."""
    limits.check_text(document.text)
    if not document.words:
        raise KeyjuryError("the record has no text.")
    if stated in NAMES or stated in languages.codes():  # a column of that name may hold "Python"
        return document.in_language(languages.parse(stated))
    return document.in_language(identify(unicodedata.normalize("NFC", document.text)))


def _about(item: Item, document: Document) -> dict[str, Any]:
    return {"id": item.id, "title": document.title, "keywords": list(document.keywords)}


@cache
def _loaded(spec: str) -> Extractor:
    return as_model(from_argument(spec))


@cache
def _load_tagger(language: str) -> None:
    """Apart from any document, so that none is blamed for it."""
    tagging.ensure_tagger(language)
    import_spacy_without_torch()
    tagging.tag(Document.from_paragraphs("keyjury", language=language))
