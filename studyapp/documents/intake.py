"""Taking a document into a study. Reading it is the worker's job."""

import hashlib
import re
from pathlib import PureWindowsPath

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, Sum
from django.db.models.functions import Length

from analysis.wording import counted
from extractor.errors import UnreadableDocument
from extractor.languages import ENGLISH
from extractor.readers import limits
from extractor.readers.cleaning import clean_text
from studyapp.core import audit, locks, stale
from studyapp.core.erasing import erase
from studyapp.core.refusals import Locked, NotAllowed, Refused, StudyClosed, TooLarge
from studyapp.core.sqlite import forget_deleted
from studyapp.jobs.states import enqueue, retry
from studyapp.models import Assignment, Document, Origin, Participant, Upload
from studyapp.reviews.progress import progress_of
from studyapp.studies.membership import require_open, require_taking_part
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
    upload.seek(0)
    return upload.read(), plain_filename(upload.name or "")


def advice_on(document: Document) -> str | None:
    if document.origin != Origin.OWN or document.words is None or document.words >= ADVISED_WORDS:
        return None
    return (
        f"This text has {counted(document.words, 'word')}. You can judge it, but extractors "
        f"have more to go on from {ADVISED_WORDS} words up."
    )


def plain_filename(name: str) -> str:
    return " ".join(clean_text(PureWindowsPath(name).name).split())[-255:]


@transaction.atomic
def add_document(judge: Participant, data: bytes, filename: str, authored: bool | None) -> Assignment:
    """Queue a judge's own document. The same bytes a second time give the review that they already have."""
    locks.lock_judge(judge)
    require_taking_part(judge)
    if not judge.study.own_documents:
        raise NotAllowed("This study gives you its documents, and takes no uploads.")
    if filename == PASTED_NAME:
        filename = _first_words(data)
    if not data.strip():
        raise Refused("This document is empty. Choose a file that has text in it.")
    document, created = Document.objects.defer("blocks").get_or_create(
        study=judge.study,
        uploader=judge,
        sha256=hashlib.sha256(data).hexdigest(),
        defaults={"filename": filename, "owner": judge.user},
    )
    if created:
        _require_room(judge, len(data))
        Upload.objects.create(document=document, data=data)
        enqueue(document)
    else:
        retry_under_name(document, filename)
    review, _ = Assignment.objects.get_or_create(
        judge=judge, document=document, round=1, defaults={"authored": authored}
    )
    return review


def retry_under_name(document: Document, filename: str) -> None:
    """A file that failed, sent again: its new name may have the suffix that it needed."""
    if document.status == Document.Status.FAILED and filename != document.filename:
        document.filename = filename
        document.save(update_fields=["filename"])
        retry(document)


def add_sample(judge: Participant) -> Assignment:
    if ENGLISH not in judge.study.languages:
        raise Refused(f"The sample paper is in English. Add a document in {judge.study.language_names}.")
    return add_document(judge, SAMPLE_PAPER.read_bytes(), SAMPLE_PAPER.name, authored=False)


@transaction.atomic
def retry_document(document: Document) -> None:
    locks.lock_document(document)
    require_open(document.study)
    if not retry(document, status=Document.Status.FAILED):
        raise Locked("Only a document that failed can be tried again.")


def require_removable(assignment: Assignment) -> None:
    if assignment.document.origin != Origin.OWN:
        raise NotAllowed("Only documents that you uploaded can be removed.")
    if assignment.submitted_at or assignment.round > 1:
        raise Locked("This review was submitted. To delete it, withdraw from the study.")
    if not assignment.judge.study.is_open:
        raise StudyClosed("To delete your documents, withdraw from it.")


@transaction.atomic
def remove_document(assignment: Assignment, seen: stale.Seen = None) -> None:
    """Delete a judge's own upload with its verdicts, whose number they have `seen`."""
    locks.lock_review(assignment)
    require_removable(assignment)
    stale.require_fresh(
        seen, progress_of(assignment).judged, "Its verdicts changed meanwhile, so the document is still here."
    )
    document = assignment.document
    audit.record(assignment.judge.user, "document deleted", document, study=document.study.slug)
    erase(Document.objects.filter(pk=document.pk))
    forget_deleted()


def _first_words(pasted: bytes) -> str:
    words = re.findall(r"\w+(?:['’-]\w+)*", re.sub(r"<[^<>]*>", " ", pasted[:2000].decode(errors="ignore")))
    return " ".join(words[:8])[:100] or PASTED_NAME


def _require_room(judge: Participant, size: int) -> None:
    """The quotas are the account's, in all its studies. The new document has its row already."""
    uploads = Document.objects.filter(uploader__user=judge.user) if judge.user else judge.uploads.all()
    held = uploads.aggregate(documents=Count("pk"), bytes=Sum(Length("upload__data"), default=0))
    advice = "Remove some that failed or that you will not judge, or ask the study's admin."
    if held["documents"] > settings.JUDGE_DOCUMENTS:
        raise TooLarge(f"You have reached the limit of {settings.JUDGE_DOCUMENTS:,} documents. {advice}")
    if held["bytes"] + size > settings.JUDGE_MEGABYTES * 2**20:
        raise TooLarge(f"Your documents would pass the limit of {settings.JUDGE_MEGABYTES:,} MB. {advice}")
