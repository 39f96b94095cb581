"""Asking each kind of extractor for a document's phrases."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from extractor import registry
from studyapp.jobs import sandboxed
from studyapp.jobs.attempt import Attempt
from studyapp.models import Document, ExtractorConfig, Source
from studyapp.studies.extractors import full_spec, predictions_in


@dataclass(frozen=True)
class Proposal:
    """One extractor's phrases with their scores, best first."""

    config: ExtractorConfig
    phrases: list[tuple[str, float | None]]
    description: dict[str, Any]


def propose(config: ExtractorConfig, document: Document, attempt: Attempt) -> Proposal | None:
    """None means that the extractor does not apply: the paper lists no keywords of its own."""
    if config.source == Source.AUTHORS:
        return _unscored(config, document.keywords) if document.keywords else None
    if config.source == Source.PREDICTIONS:
        return _unscored(config, predictions_for(config, document) or [])  # an empty list scores zero
    spec = full_spec(config)
    # The parameters as they were when the study began, so that a new default changes nothing.
    phrases = attempt.sandbox.call(
        sandboxed.run_model, document.as_read, spec, config.description.get("parameters", {})
    )
    description = config.description | {"versions": registry.describe(spec).get("versions", {})}
    return Proposal(config, list(phrases), description)


def _unscored(config: ExtractorConfig, phrases: list[str]) -> Proposal:
    return Proposal(config, [(phrase, None) for phrase in phrases], config.description)


def predictions_for(config: ExtractorConfig, document: Document) -> list[str] | None:
    """None means that the predictions file does not name the document."""
    assert config.artifact is not None
    predictions = predictions_in(config.artifact)
    names = (document.external_id, document.filename, PurePath(document.filename).stem, str(document.id))
    return next((predictions[name] for name in names if name and name in predictions), None)
