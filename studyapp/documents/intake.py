"""Taking a document into a study. Reading it is the worker's job."""

import hashlib
from pathlib import PureWindowsPath

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from extractor.errors import UnreadableDocument
from extractor.readers import limits
from extractor.readers.cleaning import clean_text
from studyapp.core import audit
from studyapp.core.refusals import Locked, NotAllowed, Refused, TooLarge
from studyapp.jobs.states import enqueue, retry
from studyapp.models import Assignment, Document, Origin, Participant, Upload
from studyapp.studies.membership import require_consent, require_open
from studyapp.studies.sample_paper import SAMPLE_PAPER

ADVISED_WORDS = 500
PASTED_NAME = "Pasted text"


def content_of(upload: UploadedFile | str) -> tuple[bytes, str]:
    """The bytes and name of a file or of pasted text. A file that is too large is not even loaded."""
    if isinstance(upload, str):
        return clean_text(upload).encode(), PASTED_NAME
    try:
        limits.check_size(upload.size or 0)
    except UnreadableDocument as error:
        raise TooLarge(error.message) from error
    return upload.read(), plain_filename(upload.name or "")


def advice_on(document: Document) -> str | None:
    if document.origin != Origin.OWN or document.words is None or document.words >= ADVISED_WORDS:
        return None
    return (
        f"This text has {document.words} word{'s' * (document.words != 1)}. You can judge it, but extractors "
        f"have more to go on from {ADVISED_WORDS} words up."
    )


def plain_filename(name: str) -> str:
    return " ".join(clean_text(PureWindowsPath(name).name).split())[-255:]


@transaction.atomic
def add_document(judge: Participant, data: bytes, filename: str, authored: bool | None) -> Assignment:
    """Queue a judge's own document. The same bytes a second time give the review that they already have."""
    require_open(judge.study)
    require_consent(judge)
    if not judge.study.own_documents:
        raise NotAllowed("This study gives you its documents, and takes no uploads.")
    if not data.strip():
        raise Refused("This document is empty. Choose a file that has text in it.")
    document, created = Document.objects.defer("blocks").get_or_create(
        study=judge.study,
        uploader=judge,
        sha256=hashlib.sha256(data).hexdigest(),
        defaults={"filename": filename, "owner": judge.user},
    )
    if created:
        Upload.objects.create(document=document, data=data)
        enqueue(document)
    return Assignment.objects.get_or_create(judge=judge, document=document, defaults={"authored": authored})[
        0
    ]


def add_sample(judge: Participant) -> Assignment:
    return add_document(judge, SAMPLE_PAPER.read_bytes(), SAMPLE_PAPER.name, authored=False)


def retry_document(document: Document) -> None:
    require_open(document.study)
    if document.status != Document.Status.FAILED:
        raise Locked("Only a document that failed can be tried again.")
    retry(document)


@transaction.atomic
def remove_document(assignment: Assignment) -> None:
    """Delete a judge's own upload, with any verdicts on it, unless its review was submitted."""
    document = assignment.document
    if document.origin != Origin.OWN:
        raise NotAllowed("Only documents that you uploaded can be removed.")
    if assignment.submitted_at:
        raise Locked("This review was submitted. To delete it, withdraw from the study.")
    audit.record(assignment.judge.user, "document deleted", document, study=assignment.judge.study.slug)
    document.delete()
