"""The job that turns an upload into lists of phrases. Judges see its progress, so it names no extractor."""

from django.db.models import Q

from extractor import readers
from extractor.errors import KeyjuryError, UnreadableDocument
from studyapp.core import locks
from studyapp.core.erasing import erase
from studyapp.core.refusals import Locked
from studyapp.documents.pooling import pool
from studyapp.documents.proposals import Proposal, propose
from studyapp.documents.screening import screen
from studyapp.jobs.attempt import Attempt
from studyapp.jobs.states import retry_all
from studyapp.models import Assignment, Document, ExtractorConfig, Judgment, Origin, Study
from studyapp.reviews.additions import rank_additions
from studyapp.reviews.lists import draw_up_list

_OTHER_LANGUAGE = "not_english"  # the readers' code for any language that they refuse


class ExtractorFailed(KeyjuryError):
    """Its message names the extractor, so only admins see it."""

    code = "extractor"


def extract_document(document: Document, attempt: Attempt) -> None:
    _discard_lists(document, attempt)
    if not document.blocks and not document.title:
        _read(document, attempt)
    attempt.progress("Finding phrases")
    configs = list(document.study.extractors.select_related("artifact"))
    proposals = [proposal for config in configs if (proposal := _ask(config, document, attempt))]
    pooled = pool(document, proposals, blind=len(configs) > 1, sandbox=attempt.sandbox)
    if not pooled.phrases:
        raise UnreadableDocument(
            "no_phrases", "No phrases were found in this document. Try a longer text in whole sentences."
        )
    if is_screened := document.study.attention_checks > 0:
        document.unrelated = screen(document, attempt.sandbox)
    with attempt.finish():
        if is_screened:
            document.save(update_fields=["unrelated"])
        pooled.save()
        rank_additions(document)
        for assignment in document.assignments.select_related("judge__study"):
            draw_up_list(assignment)


def error_for_judge(document: Document) -> str:
    if document.error_code == ExtractorFailed.code:
        return "A phrase extractor failed on this document. Try again, or tell the study's admin."
    return document.error


def extract_again(study: Study) -> None:
    """After a change of extractors or list policy. From now on the old lists take no verdict."""
    retry_all(study.documents.exclude(origin=Origin.PRACTICE))
    locks.hold(Assignment.objects.filter(judge__study=study))


def read_again(study: Study) -> None:
    """After a change of languages: what was refused for its language, or is being read under the old ones."""
    due = Q(status=Document.Status.RUNNING) | Q(error_code=_OTHER_LANGUAGE)
    unread = study.documents.filter(words=None)
    locks.hold(unread)  # or a worker could begin one of the queued before the change is committed
    retry_all(unread.filter(due))


def _discard_lists(document: Document, attempt: Attempt) -> None:
    """Here, a document at a time, and not in the admin's request, for which every judge would wait."""
    if document.runs.exists():
        with attempt.transaction():
            if Judgment.objects.filter(item__assignment__document=document).exists():
                raise Locked("This document has verdicts, so its lists stay as they are.")
            erase(document.assignments.filter(round__gt=1))
            erase(document.runs.all())
            erase(document.phrases.all())


def _read(document: Document, attempt: Attempt) -> None:
    if not hasattr(document, "upload"):
        raise UnreadableDocument("no_text", "This document was imported without its text. Share its file.")
    attempt.progress("Reading the document")
    data, taken = bytes(document.upload.data), document.study.languages
    document.set_content(attempt.sandbox.call(readers.read, data, document.filename, None, taken))
    with attempt.transaction():
        document.save(update_fields=["format", "title", "words", "blocks", "keywords", "language"])


def _ask(config: ExtractorConfig, document: Document, attempt: Attempt) -> Proposal | None:
    try:
        return propose(config, document, attempt)
    except UnreadableDocument:
        raise
    except KeyjuryError as error:
        raise ExtractorFailed(f"{config.name}: {error}") from error
