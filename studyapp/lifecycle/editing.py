"""Creating and changing a study, without pulling the ground from under its judgments."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.forms.models import model_to_dict

from extractor import languages
from studyapp.core import locks, stale
from studyapp.core.erasing import erase
from studyapp.core.refusals import Locked, Refused
from studyapp.documents.extraction import extract_again, read_again
from studyapp.models import Assignment, ExtractorConfig, ItemKind, Judgment, Origin, Source, Study
from studyapp.studies.background import carry_answers_over
from studyapp.studies.extractors import identity_of
from studyapp.studies.languages import instructions_for, require_served
from studyapp.studies.terms import publish_terms

_CONTROLS = ("attention_checks", "instruction_checks", "repeats")
#: What decides the lists that judges get. Like the extractors, these are frozen by the first judgment.
LIST_FIELDS = ("list_policy", "top_n", "order", "show_context", *_CONTROLS, "verdicts")
FROZEN_FIELDS = (*LIST_FIELDS, "primary_measure", "primary_k")
FROZEN = (
    "This study has judgments, so its lists, verdicts and primary measure are frozen, and no extractor can "
    "be taken out. Add one under Extractors, end the pilot, or copy the study."
)
RESERVED_SLUGS = {"new", "from-protocol"}


def is_frozen(study: Study) -> bool:
    return study.pk is not None and verdicts_of(study).exists()


def verdicts_of(study: Study) -> QuerySet[Judgment]:
    """All that it has, but for the practice round."""
    return Judgment.objects.filter(item__assignment__document__study=study).exclude(
        item__kind=ItemKind.PRACTICE
    )


def state_of(study: Study) -> list[object]:
    """All that a change of its settings rests on."""
    return [model_to_dict(study), sorted(map(identity_of, study.extractors.all())), is_frozen(study)]


@transaction.atomic
def save_study(study: Study, extractors: list[ExtractorConfig], seen: stale.Seen = None) -> Study:
    """Save a study with exactly these extractors, which may be new or already its own."""
    _check(extractors)
    if study.pk is None:
        _create(study, extractors)
    else:
        _change(study, extractors, seen)
    publish_terms(study)
    return study


@contextmanager
def claiming_slug(study: Study) -> Iterator[None]:
    """A transaction that saves the study under a short name, which another may just have taken."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Locked(slug_taken(study.slug)) from None


def slug_taken(slug: str) -> str:
    return f"There is a study “{slug}” already. Choose another short name."


def _create(study: Study, extractors: list[ExtractorConfig]) -> None:
    require_served(extractors, study.languages)
    study.terms_version, study.instructions = 0, instructions_for(study)
    with claiming_slug(study):
        study.save()
    _replace_extractors(study, extractors)


def _change(study: Study, extractors: list[ExtractorConfig], seen: stale.Seen) -> None:
    stored = copy(study)
    locks.lock_study(stored)
    stale.require_fresh(seen, state_of(stored), "Somebody changed the study at the same moment. Save again.")
    require_served([config for config in extractors if config.study_id != study.pk], study.languages)
    if set(stored.languages) != set(study.languages):
        _change_languages(stored, study, extractors)
    if _lists_differ(stored, study, extractors):
        extract_again(study)  # first, so that no verdict slips in after the check
        _require_unfrozen(study)
        _replace_extractors(study, extractors)
        erase(study.model_judges.all())  # their verdicts are on the old phrases, and may have the old keys
    elif any(getattr(stored, name) != getattr(study, name) for name in FROZEN_FIELDS):
        _require_unfrozen(study)
    if stored.verdicts != study.verdicts:  # judges practise again, with the new ones
        erase(Assignment.objects.filter(judge__study=study, document__origin=Origin.PRACTICE))
    study.terms_version = stored.terms_version
    study.save()
    carry_answers_over(study, stored.questions)


def _change_languages(stored: Study, study: Study, extractors: list[ExtractorConfig]) -> None:
    """Also after the first verdict, since no list changes."""
    try:
        require_served(extractors, [code for code in study.languages if code not in stored.languages])
    except Refused as refusal:
        raise Locked(f"{refusal} {FROZEN}") if is_frozen(study) else refusal from None
    read_again(study)  # first, so that no document slips in after the check
    read = study.documents.exclude(origin=Origin.PRACTICE).filter(words__isnull=False)
    dropped = set(stored.languages) - set(study.languages)
    if in_use := sorted(set(read.filter(language__in=dropped).values_list("language", flat=True))):
        raise Locked(
            f"The study has documents in {languages.listed(in_use)}, and a language stays as long as it has "
            "any. Remove them first, or begin a new study."
        )
    study.instructions = instructions_for(study)


def _require_unfrozen(study: Study) -> None:
    if is_frozen(study):
        raise Locked(FROZEN)


def _check(extractors: list[ExtractorConfig]) -> None:
    if all(config.source == Source.AUTHORS for config in extractors):
        raise Refused("Choose at least one extractor.")
    name, uses = Counter(config.name for config in extractors).most_common(1)[0]
    if uses > 1:
        raise Refused(f"Two extractors are called “{name}”. Give each its own name.")


def _lists_differ(stored: Study, study: Study, extractors: list[ExtractorConfig]) -> bool:
    if any(getattr(stored, name) != getattr(study, name) for name in LIST_FIELDS):
        return True
    return set(map(identity_of, stored.extractors.all())) != set(map(identity_of, extractors))


def _replace_extractors(study: Study, extractors: list[ExtractorConfig]) -> None:
    study.extractors.exclude(pk__in=[config.pk for config in extractors if config.pk]).update(study=None)
    for config in extractors:
        config.study, config.added_at = study, None
        config.save()
        if config.artifact:
            config.artifact.studies.add(study)
