"""Creating and changing a study, without pulling the ground from under its judgments."""

from collections import Counter
from collections.abc import Iterable

from django.db import transaction

from studyapp.core.refusals import Locked, Refused
from studyapp.documents.extraction import extract_again
from studyapp.models import ExtractorConfig, ItemKind, Judgment, Source, Study
from studyapp.studies.terms import publish_terms

#: What decides the lists that judges get. Like the extractors, these are frozen by the first judgment.
LIST_FIELDS = ("list_policy", "top_n", "order", "show_context", "attention_checks", "repeats")


def is_frozen(study: Study) -> bool:
    if study.pk is None:
        return False
    judgments = Judgment.objects.filter(item__assignment__document__study=study)
    return judgments.exclude(item__kind=ItemKind.PRACTICE).exists()


@transaction.atomic
def save_study(study: Study, extractors: list[ExtractorConfig]) -> Study:
    """Save a study with exactly these extractors, which may be new or already its own."""
    _check(extractors)
    stored = Study.objects.select_for_update().filter(pk=study.pk).first()
    lists_change = stored is not None and _lists_differ(stored, study, extractors)
    if lists_change and is_frozen(study):
        raise Locked("This study has judgments, so its extractors and lists are frozen. Create a new study.")
    study.terms_version = stored.terms_version if stored else 0
    study.save()
    if stored is None or lists_change:
        _replace_extractors(study, extractors)
        extract_again(study)
    publish_terms(study)
    return study


def _check(extractors: list[ExtractorConfig]) -> None:
    if all(config.source == Source.AUTHORS for config in extractors):
        raise Refused("Choose at least one extractor.")
    name, uses = Counter(config.name for config in extractors).most_common(1)[0]
    if uses > 1:
        raise Refused(f"Two extractors are called “{name}”. Give each its own name.")


def _lists_differ(stored: Study, study: Study, extractors: list[ExtractorConfig]) -> bool:
    if any(getattr(stored, name) != getattr(study, name) for name in LIST_FIELDS):
        return True
    return _identities(stored.extractors.all()) != _identities(extractors)


def _identities(extractors: Iterable[ExtractorConfig]) -> set[tuple[str, str, str, str | None]]:
    return {(config.name, config.source, config.spec, config.artifact_id) for config in extractors}


def _replace_extractors(study: Study, extractors: list[ExtractorConfig]) -> None:
    study.extractors.exclude(pk__in=[config.pk for config in extractors if config.pk]).delete()
    for config in extractors:
        config.study = study
        config.save()
        if config.artifact:
            config.artifact.studies.add(study)
