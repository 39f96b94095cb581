"""The job that turns an upload into lists of phrases. Judges see its progress, so it names no extractor."""

from django.db import transaction

from extractor import readers
from extractor.errors import KeyjuryError, UnreadableDocument
from studyapp.documents.pooling import pool
from studyapp.documents.proposals import Proposal, propose
from studyapp.jobs.attempt import Attempt
from studyapp.jobs.states import retry
from studyapp.models import Document, ExtractorConfig, Item, Origin, Study
from studyapp.reviews.lists import draw_up_list


class ExtractorFailed(KeyjuryError):
    """Its message names the extractor, so only admins see it."""

    code = "extractor"


def extract_document(document: Document, attempt: Attempt) -> None:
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
    with attempt.finish():
        pooled.save()
        for assignment in document.assignments.select_related("judge__study"):
            draw_up_list(assignment)


def error_for_judge(document: Document) -> str:
    if document.error_code == ExtractorFailed.code:
        return "A phrase extractor failed on this document. Try again, or tell the study's admin."
    return document.error


@transaction.atomic
def extract_again(study: Study) -> None:
    """Discard the lists after a change of extractors or list policy, which nobody has judged yet."""
    documents = study.documents.exclude(origin=Origin.PRACTICE).defer("blocks")
    for document in documents:
        retry(document)
        Item.objects.filter(assignment__document=document).delete()
        document.runs.all().delete()
        document.phrases.all().delete()


def _read(document: Document, attempt: Attempt) -> None:
    attempt.progress("Reading the document")
    document.set_content(attempt.sandbox.call(readers.read, bytes(document.upload.data), document.filename))
    with attempt.transaction():
        document.save(update_fields=["format", "title", "words", "blocks", "keywords"])


def _ask(config: ExtractorConfig, document: Document, attempt: Attempt) -> Proposal | None:
    try:
        return propose(config, document, attempt)
    except UnreadableDocument:
        raise
    except KeyjuryError as error:
        raise ExtractorFailed(f"{config.name}: {error}") from error
