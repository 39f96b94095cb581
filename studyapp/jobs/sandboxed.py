"""What a sandbox's process is asked to run. Importing this loads neither Django nor the models."""

import os
import sys
from functools import cache, lru_cache
from typing import Any

import psutil

from extractor import Document, Keyphrase, TaggedDocument

_SAMPLE = "Keyphrase extraction finds the main topics of a document. Human judges rate the extracted phrases."


@cache
def warm_up(slots: int) -> None:
    """Load the readers, the tagger and the default model, so that the first upload does not wait for them."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):  # a slot is one core's worth of work
        os.environ.setdefault(variable, "1")

    from extractor.quick_imports import import_spacy_without_torch
    from extractor.readers import pdf, read  # noqa: F401 - readers load on demand
    from extractor.registry import DEFAULT_MODEL

    import_spacy_without_torch()
    run_model(read(_SAMPLE.encode()), DEFAULT_MODEL, {})
    if slots >= (os.cpu_count() or 1):
        _yield_to_judges(15)


def run_model(document: Document, spec: str, parameters: dict[str, Any]) -> list[Keyphrase]:
    """`extraction.rank` for a model that is named, since a loaded one cannot be sent to another process."""
    from extractor import extraction, registry

    return extraction.rank(document, registry.load(spec, **parameters), tag=_tagged)


def was_learned(document: Document, spec: str, parameters: dict[str, Any]) -> bool:
    from extractor import learned, registry

    return learned.has_learned_from(registry.load(spec, **parameters), document, _tagged)


@lru_cache(maxsize=1)  # a study's extractors take turns on one document
def _tagged(document: Document) -> TaggedDocument:
    from extractor.tagging import tag

    return tag(document)


def extraction_record(
    data: bytes, name: str, spec: str, top: int | None, language: str | None = None
) -> dict[str, Any]:
    """What `keyjury extract` prints for a file."""
    from extractor import extraction, readers, registry

    registry.describe(spec)  # a bad spec is refused before a long file is read
    document = readers.read(data, name, language)
    ranker = registry.spec_in(document.language, spec)
    registry.require_languages(ranker, [document.language])
    return extraction.record(name, ranker, document, extraction.rank(document, registry.load(ranker), top))


def side_by_side(
    data: bytes, specs: list[str], top: int, language: str | None = None
) -> tuple[Document, dict[str, list[str]], dict[str, list[tuple[int, int]]], dict[str, str]]:
    """The document, each model's best phrases, where those stand in its text, and why a model has no list."""
    from extractor import phrases, readers, registry
    from extractor.serving import LanguageNotServed

    document, lists, unserved = readers.read(data, language=language), {}, {}
    try:
        for spec in dict.fromkeys(registry.spec_in(document.language, spec) for spec in specs):
            try:
                registry.require_languages(spec, [document.language])
            except LanguageNotServed as error:
                unserved[spec] = str(error)
            else:
                lists[spec] = [phrase.text for phrase in run_model(document, spec, {})[:top]]
    finally:
        _tagged.cache_clear()
    texts = [text for own in lists.values() for text in own]
    return document, lists, phrases.locate(document.text, texts, document.language), unserved


def perform_long_job(label: str, key: Any, lease: Any) -> None:
    import django
    from django.apps import apps

    _yield_to_judges(19)
    django.setup()

    from studyapp.jobs.attempt import document_sandbox, perform

    if job := apps.get_model(label)._base_manager.filter(pk=key, lease=lease).first():
        with document_sandbox() as sandbox:
            perform(job, sandbox)


def _yield_to_judges(niceness: int) -> None:
    """Run at a lower priority than the web server, which may share this machine."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
