"""Keyphrases that a judge misses in their list."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from extractor.phrases import locate, phrase_key
from studyapp.core import locks
from studyapp.core.refusals import Locked, Refused
from studyapp.models import Addition, Assignment, Document, Item, Origin, Ranking, RunTail
from studyapp.reviews.amendments import tidy
from studyapp.studies.membership import require_taking_part

MAX_ADDITIONS = 50  # a review


class Outcome(NamedTuple):
    id: UUID  # of the addition, or of the phrase in the judge's list
    text: str
    is_new: bool = False
    listed: bool = False  # the judge has been given this phrase, so nothing was added


def add_phrase(review: Assignment, wording: str) -> Outcome:
    """Adding a phrase twice, in any letter case or number, adds it once."""
    text, language = tidy(wording), review.document.language
    if not any(map(str.isalnum, key := phrase_key(text, language))):
        raise Refused("A keyphrase needs a letter or a digit.")
    occurrences = len(locate(review.document.text, [text], language)[key])
    with transaction.atomic():
        locks.lock_review(review)
        if known := _known(review, key):
            return known
        _require_changeable(review)
        if not review.judge.study.additions:
            raise Refused("This study takes no added phrases.")
        if review.additions.count() >= MAX_ADDITIONS:
            raise Refused(f"A review takes at most {MAX_ADDITIONS} added phrases. Remove one first.")
        addition = Addition(assignment=review, text=text, occurrences=occurrences)
        _rank(review.document, [addition])
        addition.save()
    return Outcome(addition.public_id, text, is_new=True)


@transaction.atomic
def take_back(review: Assignment, named: UUID | str) -> None:
    """By its id or its wording. One that is gone already stays gone."""
    locks.lock_review(review)
    language = review.document.language
    key = phrase_key(str(named), language)
    for addition in review.additions.all():
        if named == addition.public_id or key == phrase_key(addition.text, language):
            _require_changeable(review)
            addition.delete()


def rank_additions(document: Document) -> None:
    """After the document's lists have changed."""
    if additions := list(Addition.objects.filter(assignment__document=document)):
        _rank(document, additions)
        Addition.objects.bulk_update(additions, ["ranks"])


def _require_changeable(review: Assignment) -> None:
    require_taking_part(review.judge)
    if review.submitted_at:
        raise Locked("This review was submitted, so its added phrases can no longer be changed.")
    if review.document.status != Document.Status.READY or review.document.origin == Origin.PRACTICE:
        raise Refused("This document has no list to add to.")


def _known(review: Assignment, key: str) -> Outcome | None:
    """In this round or an earlier one."""
    own = {"assignment__judge": review.judge, "assignment__document": review.document}
    items = Item.objects.filter(**own).order_by("-assignment__round", "position")
    known = [Outcome(*row) for row in Addition.objects.filter(**own).values_list("public_id", "text")]
    known += [Outcome(pk, text, listed=True) for pk, text in items.values_list("public_id", "phrase__text")]
    return next((each for each in known if phrase_key(each.text, review.document.language) == key), None)


def _rank(document: Document, additions: Sequence[Addition]) -> None:
    """A run of an import or an earlier release may have kept no candidates beyond its list."""
    tails = dict(RunTail.objects.filter(run__document=document).values_list("run", "keys"))
    for addition in additions:
        addition.ranks = {}
    for run in document.runs.filter(config__study__isnull=False).select_related("config"):
        rows = Ranking.objects.filter(run=run).order_by("-rank").values_list("phrase__text", "rank")
        ranks = {key: rank for rank, key in enumerate(tails.get(run.pk, []), run.list_size + 1)}
        is_whole = len(ranks) + len(rows) >= run.candidates
        ranks |= {phrase_key(text, document.language): rank for text, rank in rows}
        for addition in additions:
            if (key := phrase_key(addition.text, document.language)) in ranks or is_whole:
                addition.ranks[run.config.name] = ranks.get(key)
