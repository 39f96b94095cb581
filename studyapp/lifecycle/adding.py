"""Adding an extractor to a study at any time. As a candidate it runs unseen, to show what it would cost."""

from collections import Counter
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from analysis.wording import counted
from studyapp.core import audit, locks, stale
from studyapp.core.artifacts import discard_unused
from studyapp.core.erasing import erase
from studyapp.core.refusals import Gone, Locked, Refused
from studyapp.jobs.states import enqueue, retry_all
from studyapp.models import AddedList, Document, ExtractorConfig, Job, Origin, Study
from studyapp.results.people import reviews_of
from studyapp.reviews.lists import OLD_PHRASES
from studyapp.reviews.places import places_held
from studyapp.studies import list_size
from studyapp.studies.extractors import identity_of
from studyapp.studies.languages import require_served
from studyapp.studies.terms import publish_terms

CONSEQUENCES = (
    "Earlier verdicts, precisions and yields stay as they are. Recall, average precision and nDCG change, "
    "since the pool of accepted phrases grows."
)


@dataclass(frozen=True)
class Cost:
    """Of a later round, for the reviews that the study has now. Those to come hold the new phrases."""

    documents: int
    pending: int
    failed: int
    empty: int  # documents on which it has no phrase
    phrases: int  # on documents that have a review
    new_phrases: int
    reviews: int
    verdicts: int
    first_error: str

    @property
    def minutes(self) -> int:
        return list_size.minutes(self.verdicts) if self.verdicts else 0

    def __str__(self) -> str:
        if not self.phrases:
            return "It takes no later round: no document that it has phrases for has a review yet."
        known = f"{self.phrases - self.new_phrases:,} of its {counted(self.phrases, 'phrase')}"
        known += " on reviewed documents"
        if not self.verdicts:
            return f"{known} are credited with their verdicts, so it takes no later round."
        return (
            f"{known} are credited with their verdicts. The rest take {counted(self.verdicts, 'verdict')} in "
            f"{counted(self.reviews, 'review')}: about {counted(self.minutes, 'minute')} of judging."
        )

    def warnings(self) -> list[str]:
        failed = (
            f"It failed on {counted(self.failed, 'document')}, where it gets no score. {self.first_error}"
        )
        empty = f"It has no phrases for {counted(self.empty, 'document')}, where it scores zero."
        return [failed] * bool(self.failed) + [empty] * bool(self.empty)


@transaction.atomic
def nominate(study: Study, config: ExtractorConfig, admin: User | None) -> ExtractorConfig:
    """Make it a candidate, and queue its lists. The same extractor twice is one candidate."""
    locks.lock_study(study)
    _require_new_name(study, config)
    require_served([config], study.languages)
    if earlier := study.candidates.filter(name=config.name).first():
        if identity_of(earlier) == identity_of(config):
            return earlier
        raise Locked(f"Another candidate is called “{config.name}”. Discard it, or choose another name.")
    config.candidate_for, config.added_at = study, timezone.now()
    config.save()
    _queue_lists(study, config, admin)
    return config


def cost_of(config: ExtractorConfig, study: Study) -> Cost:
    seats = Counter(places_held(study).filter(round=1).values_list("document", flat=True))
    columns = ("status", "document", "list_size", "new_phrases", "error")
    lists = list(config.added_lists.values_list(*columns, named=True))
    ready = [each for each in lists if each.status == Job.Status.READY]
    reviewed = [each for each in ready if seats[each.document]]
    due = [each for each in reviewed if each.new_phrases]
    errors = [each.error for each in lists if each.status == Job.Status.FAILED]
    return Cost(
        documents=len(lists),
        pending=len(lists) - len(ready) - len(errors),
        failed=len(errors),
        empty=config.added_lists.filter(proposal__isnull=False, list_size=0).count(),
        phrases=sum(each.list_size for each in reviewed),
        new_phrases=sum(each.new_phrases for each in reviewed),
        reviews=sum(seats[each.document] for each in due),
        verdicts=sum(seats[each.document] * (each.new_phrases + OLD_PHRASES) for each in due),
        first_error=errors[0] if errors else "",
    )


def extractor_names(study: Study) -> list[str]:
    return list(study.extractors.values_list("name", flat=True))


@transaction.atomic
def confirm(study: Study, config: ExtractorConfig, admin: User | None, seen: stale.Seen = None) -> None:
    """The admin has `seen` the study's extractors, on which the cost rests."""
    locks.lock_study(study)
    if study.extractors.filter(pk=config.pk).exists():
        return
    if not study.candidates.filter(pk=config.pk).exists():
        raise Gone(f"“{config.name}” has been discarded meanwhile. Choose it again.")
    stale.require_fresh(seen, extractor_names(study), "The study’s extractors changed meanwhile. Look again.")
    _require_new_name(study, config)
    require_served([config], study.languages)
    _require_lists(config)
    config.study, config.candidate_for = study, None
    config.added_at = timezone.now() if reviews_of(study).exists() else None
    config.save()
    if config.artifact:
        config.artifact.studies.add(study)
    retry_all(study.documents.filter(status__in=Job.PENDING))  # their jobs may not know of it
    retry_all(config.added_lists.filter(status=Job.Status.READY))
    _queue_lists(study, config, admin)
    publish_terms(study)
    audit.record(admin, "extractor added", study, name=config.name)


@transaction.atomic
def discard(study: Study, config: ExtractorConfig) -> None:
    locks.lock_study(study)
    if study.extractors.filter(pk=config.pk).exists():
        raise Locked(f"“{config.name}” has been added meanwhile, so it stays.")
    erase(study.candidates.filter(pk=config.pk))
    discard_unused([config.artifact_id])


def added_lists(study: Study) -> QuerySet[AddedList]:
    return AddedList.objects.filter(document__study=study)


def _require_new_name(study: Study, config: ExtractorConfig) -> None:
    if config.name in extractor_names(study):
        raise Locked(f"The study has an extractor “{config.name}” already. Give this one another name.")


def _require_lists(config: ExtractorConfig) -> None:
    lists = config.added_lists
    if lists.filter(status__in=Job.PENDING).exists():
        raise Locked(f"“{config.name}” is still running on the documents, so its cost is not known yet.")
    if lists.exists() and not lists.filter(list_size__gt=0).exists():
        error = lists.exclude(error="").values_list("error", flat=True).first()
        cause = error or "In a predictions file, an id is a document’s dataset id or file name."
        raise Refused(f"“{config.name}” has no phrases for any document of the study. {cause}")


def _queue_lists(study: Study, config: ExtractorConfig, admin: User | None) -> None:
    ready = study.documents.filter(status=Document.Status.READY).exclude(origin=Origin.PRACTICE)
    lacking = ready.exclude(added_lists__config=config).values_list("pk", flat=True)
    AddedList.objects.bulk_create(AddedList(config=config, document_id=pk, owner=admin) for pk in lacking)
    enqueue(AddedList)
