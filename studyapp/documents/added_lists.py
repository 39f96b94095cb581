"""Adding one more list to a document's pool. What is there stays as it is, with its verdicts."""

from django.db import transaction
from django.db.models import Count, Max, Q

from extractor.phrases import phrase_key
from extractor.readers.cleaning import clean_text
from studyapp.core import locks
from studyapp.documents.pooling import Pool, finite, pool
from studyapp.documents.proposals import Proposal, propose
from studyapp.jobs.attempt import Attempt
from studyapp.models import AddedList, Document, Item, ItemKind
from studyapp.reviews import digests
from studyapp.reviews.additions import rank_additions
from studyapp.reviews.lists import core_phrases


def add_list(job: AddedList, attempt: Attempt) -> None:
    """While the extractor is a candidate, this only counts the new phrases. It is asked once."""
    document = job.document
    proposal = (
        Proposal(job.config, **job.proposal) if job.proposal else propose(job.config, document, attempt)
    )
    if proposal is None:
        return
    pooled = pool(document, [proposal], blind=True, sandbox=attempt.sandbox)
    with transaction.atomic():
        locks.lock_document(document)
        with attempt.finish():
            job.config.refresh_from_db()
            job.list_size, job.new_phrases = len(pooled.phrases), len(_new_keys(document, pooled))
            job.proposal = None if job.config.study_id else _as_json(proposal)
            # A document that is being extracted anew asks all of the study's extractors itself.
            is_due = (
                document.status == Document.Status.READY
                and not document.runs.filter(config=job.config).exists()
            )
            if job.config.study_id and is_due:
                join_pool(document, pooled)
            job.save(update_fields=["proposal", "list_size", "new_phrases"])


def join_pool(document: Document, pooled: Pool) -> None:
    """Store a pool of one list. Its new phrases form a round, unless no review has the last one's yet."""
    (run,), reviews = pooled.runs, document.assignments.all()
    digests.outdate(reviews)
    run.round = document.runs.aggregate(last=Max("round", default=1))["last"]
    if _new_keys(document, pooled):
        run.round = max(run.round, reviews.aggregate(last=Max("pool_round", default=0))["last"] + 1)
    pooled.save(known=_by_key(document))
    _promote_extras(document, run.round)
    rank_additions(document)


def _as_json(proposal: Proposal) -> dict[str, object]:
    phrases = [(clean_text(text), finite(score)) for text, score in proposal.phrases]
    return {"phrases": phrases, "description": proposal.description}


def _by_key(document: Document) -> dict[str, int]:
    """An imported phrase has its export's id as its key, and may be there twice. The first stands."""
    rows = document.phrases.order_by("-pk").values_list("pk", "text")
    return {phrase_key(text, document.language): pk for pk, text in rows}


def _new_keys(document: Document, pooled: Pool) -> set[str]:
    texts = core_phrases(document).values_list("text", flat=True)
    listed = (phrase_key(text, document.language) for text in texts)
    return {phrase.key for phrase in pooled.phrases}.difference(listed)


def _promote_extras(document: Document, number: int) -> None:
    """A verdict that a judge volunteered counts once a list requires its phrase, and is not asked again."""
    extras = Item.objects.filter(
        phrase__in=core_phrases(document), kind=ItemKind.EXTRA, judgment__isnull=False
    )
    if extras.update(kind=ItemKind.CORE):
        earlier = core_phrases(document, round__lt=number)
        due = set(core_phrases(document, round=number).exclude(pk__in=earlier).values_list("pk", flat=True))
        had = Count("items", filter=Q(items__phrase__in=due, items__kind=ItemKind.CORE))
        whole = document.assignments.alias(had=had).filter(had=len(due), pool_round=number - 1)
        document.assignments.filter(pk__in=list(whole.values_list("pk", flat=True))).update(pool_round=number)
