"""Sharing a document with a study's judges, and taking it back. The same content is shared once."""

import hashlib
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from extractor.protocol import Example
from extractor.readers.language import refusal
from extractor.readers.localisation import reading_in
from extractor.readers.structure.keywords import take_keywords
from studyapp.core import audit, locks, stale
from studyapp.core.erasing import erase
from studyapp.core.refusals import Locked, NotAllowed, Refused, StudyClosed
from studyapp.core.sqlite import forget_deleted
from studyapp.documents.intake import plain_filename, retry_under_name
from studyapp.jobs.states import enqueue, retry_all
from studyapp.models import Document, Judgment, Origin, Study, Upload

MAX_ID_LENGTH = 255


@transaction.atomic
def share_file(study: Study, data: bytes, filename: str, admin: User | None = None) -> Document:
    """Queue a file for reading and extraction. Folders in its name tell it from its namesakes."""
    if not data.strip():
        raise Refused("This document is empty. Choose a file that has text in it.")
    filename = "/".join(map(plain_filename, filename.split("/")))[-255:]
    document, created = _stored(study, data, filename=filename, owner=admin)
    if created:
        Upload.objects.create(document=document, data=data)
        enqueue(document)
    else:
        retry_under_name(document, filename)
    return document


@transaction.atomic
def share_example(study: Study, example: Example, admin: User | None = None) -> Document:
    """Queue a dataset's document, with its id and gold. A line of keywords in its text is not shown."""
    if not example.document.words:
        raise Refused("This document has no text.")
    if len(example.id) > MAX_ID_LENGTH:
        raise Refused(f"This id is longer than {MAX_ID_LENGTH} characters. Shorten it.")
    locks.lock_study(study)
    if example.document.language not in study.languages:
        raise refusal(example.document.language, study.languages)
    with reading_in(example.document.language):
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


@transaction.atomic
def retry_failed(study: Study, document: Document | None = None) -> int:
    """Queue one failed document again, or all of them, and return how many there were."""
    locks.lock_study(study)
    require_changeable(study)
    failed = study.documents.filter(status=Document.Status.FAILED)
    return retry_all(failed.filter(pk=document.pk) if document else failed)


def require_changeable(study: Study) -> None:
    if not study.is_open:
        raise StudyClosed("Open it in its settings to change its documents.")


def require_removable(document: Document) -> None:
    require_changeable(document.study)
    if document.origin != Origin.SHARED:
        raise NotAllowed("A judge's own upload is theirs to remove.")
    if Judgment.objects.filter(item__assignment__document=document).exists():
        raise Locked("This document has verdicts, so it stays in the study.")


@transaction.atomic
def remove_shared(admin: User, document: Document, seen: stale.Seen = None) -> None:
    """The admin has `seen` how many judges have it in hand."""
    locks.lock_document(document)
    locks.hold(document.assignments.all())  # so that no first verdict slips in
    require_removable(document)
    stale.require_fresh(seen, document.assignments.count(), "The document is still here.")
    audit.record(admin, "document deleted", document, study=document.study.slug)
    erase(Document.objects.filter(pk=document.pk))
    forget_deleted()


def _stored(study: Study, content: bytes, **fields: object) -> tuple[Document, bool]:
    locks.lock_study(study)
    require_changeable(study)
    digest = hashlib.sha256(content).hexdigest()
    return Document.objects.get_or_create(study=study, origin=Origin.SHARED, sha256=digest, defaults=fields)
