"""Asking each kind of extractor for a document's phrases."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from analysis.study.names import by_hash, names_of
from analysis.study.vocabulary import LEARNED
from extractor import registry
from studyapp.core.refusals import Refused
from studyapp.jobs import sandboxed
from studyapp.jobs.attempt import Attempt
from studyapp.models import Document, ExtractorConfig, Origin, Source
from studyapp.studies.extractors import full_spec, predictions_in


@dataclass(frozen=True)
class Proposal:
    """One extractor's phrases with their scores, best first."""

    config: ExtractorConfig
    phrases: list[tuple[str, float | None]]
    description: dict[str, Any]


def propose(config: ExtractorConfig, document: Document, attempt: Attempt) -> Proposal | None:
    """None means that the extractor does not apply to this document."""
    if config.description.get("remote") and _came_before(document, config):
        return None
    if config.source == Source.AUTHORS:
        return _unscored(config, document.keywords) if document.keywords else None
    if config.source == Source.PREDICTIONS:
        return _unscored(config, _predicted(config, document))
    if not (spec := full_spec(config)):
        raise Refused("Its model is not part of an export, so it has nothing for a new document.")
    if not document.blocks and not document.title:
        raise Refused("This document was imported without its text, so only a predictions file can name it.")
    # The parameters as they were when the study began, so that a new default changes nothing.
    parameters = registry.parameters_of(config.description)
    ranker = registry.spec_in(document.language, spec, **parameters)
    phrases = attempt.sandbox.call(sandboxed.run_model, document.as_read, ranker, parameters)
    today = registry.describe_in(document.language, ranker, **parameters)
    description = config.description | ({"versions": today["versions"]} if ranker == spec else today)
    if attempt.sandbox.call(sandboxed.was_learned, document.as_read, ranker, parameters):
        description[LEARNED] = True
    return Proposal(config, list(phrases), description)


def _came_before(document: Document, config: ExtractorConfig) -> bool:
    """Whether its judge uploaded it under terms that did not say that it would go to this extractor."""
    return (
        document.origin == Origin.OWN
        and config.added_at is not None
        and document.created_at < config.added_at
    )


def _unscored(config: ExtractorConfig, phrases: list[str]) -> Proposal:
    return Proposal(config, [(phrase, None) for phrase in phrases], config.description)


def line_for(predictions: Collection[str], document: Document) -> str | None:
    """The id by which a predictions file names the document, if it does."""
    names = names_of(document.external_id, document.filename, str(document.id))
    if document.name_hashes:
        ids = by_hash(predictions)
        names += [ids[each] for each in document.name_hashes if each in ids]
    return next((name for name in names if name in predictions), None)


def _predicted(config: ExtractorConfig, document: Document) -> list[str]:
    if config.artifact is None:
        raise Refused("Its predictions file is not part of an export, so it has nothing for a new document.")
    predictions = predictions_in(config.artifact)
    line = line_for(predictions, document)
    if line is None:
        return []  # which scores zero
    if document.origin == Origin.SHARED and _is_ambiguous(line, predictions, document):
        raise Refused(
            f"The id “{line}” fits several documents. Name this one by its path, “{document.filename}”, "
            "or share it under a name of its own."
        )
    return predictions[line]


def _is_ambiguous(line: str, predictions: Collection[str], document: Document) -> bool:
    if line in (document.external_id, str(document.id)):
        return False
    if "/" in document.filename and "/" not in line:  # it kept its folders because it has namesakes
        return True
    others = document.study.documents.filter(origin=Origin.SHARED).exclude(pk=document.pk)
    readable = others.filter(error_code__in=["", "extractor"])
    alike = readable.filter(Q(external_id=line) | Q(filename__contains=line)).only(
        "external_id", "filename", "name_hashes", "study"
    )
    return any(line_for(predictions, other) == line for other in alike)
