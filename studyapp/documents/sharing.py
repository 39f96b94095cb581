"""Sharing a document with a study's judges, and taking it back. The same content is shared once."""

import hashlib
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from extractor.protocol import Example
from extractor.readers.structure.keywords import take_keywords
from studyapp.core import audit
from studyapp.core.refusals import Locked, NotAllowed, Refused
from studyapp.documents.intake import plain_filename
from studyapp.jobs.states import enqueue, retry
from studyapp.models import Document, Judgment, Origin, Study, Upload
from studyapp.reviews.allocation import lock_allocation

MAX_ID_LENGTH = 255


@transaction.atomic
def share_file(study: Study, data: bytes, filename: str, admin: User | None = None) -> Document:
    """Queue a file for reading and extraction."""
    if not data.strip():
        raise Refused("This document is empty. Choose a file that has text in it.")
    document, created = _stored(study, data, filename=plain_filename(filename), owner=admin)
    if created:
        Upload.objects.create(document=document, data=data)
        enqueue(document)
    return document


@transaction.atomic
def share_example(study: Study, example: Example, admin: User | None = None) -> Document:
    """Queue a dataset's document, with its id and gold. A line of keywords in its text is not shown."""
    if not example.document.words:
        raise Refused("This document has no text.")
    if len(example.id) > MAX_ID_LENGTH:
        raise Refused(f"This id is longer than {MAX_ID_LENGTH} characters. Shorten it.")
    listed, blocks = take_keywords(list(example.document.blocks))
    content = replace(example.document, blocks=tuple(blocks), keywords=example.document.keywords or listed)
    document, created = _stored(
        study,
        example.document.text.encode(),
        external_id=example.id,
        gold=[list(forms) for forms in example.gold],
        gold_stemmed=example.stemmed,
        owner=admin,
    )
    if created:
        document.set_content(content)
        document.save()
        enqueue(document)
    return document


def retry_failed(study: Study, document: Document | None = None) -> int:
    """Queue one failed document again, or all of them, and return how many there were."""
    failed = study.documents.filter(status=Document.Status.FAILED).only("pk")
    retried = list(failed.filter(pk=document.pk) if document else failed)
    for each in retried:
        retry(each)
    return len(retried)


@transaction.atomic
def remove_shared(admin: User, document: Document) -> None:
    if document.origin != Origin.SHARED:
        raise NotAllowed("A judge's own upload is theirs to remove.")
    lock_allocation(document.study)
    reviews = list(document.assignments.select_for_update())  # so that no first verdict slips in
    if Judgment.objects.filter(item__assignment__in=reviews).exists():
        raise Locked("This document has verdicts, so it stays in the study.")
    audit.record(admin, "document deleted", document, study=document.study.slug)
    document.delete()


def _stored(study: Study, content: bytes, **fields: object) -> tuple[Document, bool]:
    digest = hashlib.sha256(content).hexdigest()
    return Document.objects.get_or_create(study=study, origin=Origin.SHARED, sha256=digest, defaults=fields)
