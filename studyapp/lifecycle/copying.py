"""A new study with another's settings, extractors, shared documents and lists; no people or verdicts."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import TypeVar
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms.models import model_to_dict

from analysis.study.names import name_hash
from studyapp.core import audit, locks
from studyapp.core.sqlite import in_turns
from studyapp.documents.pooling import Pool
from studyapp.jobs.states import retry
from studyapp.lifecycle.drafts import as_draft, free_slug, require_free
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.study_form import StudyForm
from studyapp.models import Document, ExtractorConfig, Job, Origin, Phrase, Ranking, RunTail, Study, Upload

Row = TypeVar("Row", bound=Model)


def copy_study(original: Study, admin: User | None, slug: str = "", title: str = "") -> Study:
    """Without `slug`, it gets the original's with a number."""
    if slug:
        require_free(slug)
    study = blank_copy(
        original, slug=slug or original.slug, title=(title or f"{original.title[:193]} (copy)")[:200]
    )
    with as_draft(study, str if slug else free_slug):
        fill(study, original, shared_documents(original))
    audit.record(admin, "study copied", original, to=study.slug)
    return study


def blank_copy(original: Study, **changes: object) -> Study:
    return Study(**model_to_dict(original, StudyForm.Meta.fields) | changes)


def shared_documents(study: Study) -> QuerySet[Document, UUID]:
    """Judges' own uploads stay where their owners agreed to have them."""
    return study.documents.filter(origin=Origin.SHARED).order_by("created_at").values_list("pk", flat=True)


def fill(study: Study, original: Study, documents: Iterable[UUID]) -> None:
    configs = {config.pk: _unsaved(config) for config in original.extractors.all()}
    save_study(study, list(configs.values()))
    for document_id in in_turns(list(documents)):
        with transaction.atomic():
            locks.hold(Document.objects.filter(pk=document_id))
            if document := Document.objects.filter(pk=document_id).first():
                _copy_document(document, study, configs)


def _copy_document(original: Document, study: Study, configs: dict[int, ExtractorConfig]) -> None:
    """The lists are copied, not made anew: a service may have changed, and an import has no models."""
    document = _unsaved(original, pk=uuid4(), study=study)
    document.name_hashes = [*original.name_hashes, name_hash(str(original.pk))]
    document.save()
    for upload in Upload.objects.filter(document=original):
        Upload.objects.create(document=document, data=upload.data)
    if (
        original.is_pending
        or original.added_lists.filter(config__in=configs).exclude(status=Job.Status.READY).exists()
    ):
        retry(document)
        return
    runs = {
        run.pk: _unsaved(run, document=document, config=configs[run.config_id], round=1)
        for run in original.runs.filter(config__in=configs)
    }
    # Imported lists may each have their own row for a phrase, which would now be judged once.
    phrases: dict[tuple[str, int], Phrase] = {}
    rankings, uses = [], Counter[tuple[int, str]]()
    for each in Ranking.objects.filter(run__in=runs).select_related("phrase").order_by("rank", "phrase"):
        uses[each.run_id, each.phrase.text] += 1
        wording = each.phrase.text, uses[each.run_id, each.phrase.text]
        if wording not in phrases:
            key = each.phrase.key if wording[1] == 1 else uuid4().hex
            phrases[wording] = _unsaved(each.phrase, document=document, public_id=uuid4(), key=key)
        rankings.append(_unsaved(each, run=runs[each.run_id], phrase=phrases[wording]))
    tails = [RunTail(run=runs[tail.pk], keys=tail.keys) for tail in RunTail.objects.filter(run__in=runs)]
    Pool(list(runs.values()), list(phrases.values()), rankings, tails).save()


def _unsaved(row: Row, pk: object = None, **changes: object) -> Row:
    twin = copy(row)
    twin.pk, twin._state.adding = pk, True
    for name, value in changes.items():
        setattr(twin, name, value)
    return twin
