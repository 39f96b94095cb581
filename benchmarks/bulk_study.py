"""Fill an installation with a large simulated study, by plain INSERTs. Never run it on a real one.

    python manage.py shell -c "from benchmarks.bulk_study import fill; fill(1_000_000)"

Three extractors put 40 phrases a document before two of 500 judges, and each document has author keywords.
"""

import random
import uuid
from collections.abc import Iterable
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from more_itertools import chunked

from analysis.study.vocabulary import VERDICTS
from studyapp.core import postgresql, sql
from studyapp.models import (
    Assignment,
    Document,
    ExtractorConfig,
    Item,
    Judgment,
    Participant,
    Phrase,
    Ranking,
    Run,
    Study,
)
from studyapp.reviews import digests

SLUG = "large"
PHRASES = 40
JUDGES = 500
JUDGES_A_DOCUMENT = 2
LIST_SIZE = 16
FIRST_RANKED = {"first": 0, "second": 12, "third": 24}  # the lists overlap by four phrases
_DOCUMENTS_A_BATCH = 250


def fill(judgments: int) -> None:
    study = Study.objects.create(slug=SLUG, title="A large study", simulated=True, is_open=False)
    configs = [study.extractors.create(name=name) for name in FIRST_RANKED]
    judges = [Participant(study=study, recruitment="simulated") for _ in range(JUDGES)]
    Participant.objects.bulk_create(judges)
    rng = random.Random(2008)
    for numbers in chunked(range(judgments // PHRASES // JUDGES_A_DOCUMENT), _DOCUMENTS_A_BATCH):
        with transaction.atomic():
            documents = Document.objects.bulk_create(_document(study, number, rng) for number in numbers)
            reviews = _add_reviews(documents, judges, rng)
            _add_verdicts(reviews, _add_phrases(documents, configs), rng)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Phrase, Item]):
            cursor.execute(statement)
    postgresql.refresh_statistics()  # as an import does
    digests.refresh(list(Assignment.objects.filter(judge__study=study).values_list("pk", flat=True)))


def _phrase(place: int) -> str:
    return f"sample phrase {place:02}"


def _document(study: Study, number: int, rng: random.Random) -> Document:
    return Document(
        study=study,
        origin="shared",
        status="ready",
        sha256=str(number),
        format=rng.choice(["pdf", "docx", "html"]),
        words=round(rng.lognormvariate(8.5, 0.9)) + 1,
        blocks=[["paragraph", ", ".join(map(_phrase, range(PHRASES)))]],
        keywords=[_phrase(place) for place in rng.sample(range(PHRASES), 5)],
    )


def _add_reviews(
    documents: list[Document], judges: list[Participant], rng: random.Random
) -> list[Assignment]:
    return Assignment.objects.bulk_create(
        Assignment(
            judge=judge,
            document=document,
            active_ms=rng.randrange(60_000, 300_000),
            submitted_at=document.created_at,
        )
        for document in documents
        for judge in rng.sample(judges, JUDGES_A_DOCUMENT)
    )


def _add_phrases(documents: list[Document], configs: list[ExtractorConfig]) -> dict[uuid.UUID, int]:
    """Returns the id of each document's first phrase; the others follow it."""
    start = _next_id(Phrase)
    first = {document.pk: start + PHRASES * index for index, document in enumerate(documents)}
    phrases = (
        (pk + place, uuid.uuid4(), document, _phrase(place), _phrase(place), 1, "[]")
        for document, pk in first.items()
        for place in range(PHRASES)
    )
    _insert(Phrase, "id public_id document_id key text occurrences spans", phrases)
    runs = [
        Run(document=document, config=config, candidates=400, list_size=LIST_SIZE)
        for document in documents
        for config in configs
    ]
    rankings = (
        (run.pk, first[run.document_id] + FIRST_RANKED[run.config.name] + rank - 1, rank)
        for run in Run.objects.bulk_create(runs)
        for rank in range(1, LIST_SIZE + 1)
    )
    _insert(Ranking, "run_id phrase_id rank", rankings)
    return first


def _add_verdicts(reviews: list[Assignment], first_phrase: dict[uuid.UUID, int], rng: random.Random) -> None:
    places = [(review, place) for review in reviews for place in range(PHRASES)]
    items = [
        (pk, uuid.uuid4(), review.pk, first_phrase[review.document_id] + place, place + 1, "core", 1)
        for pk, (review, place) in enumerate(places, _next_id(Item))
    ]
    _insert(Item, "id public_id assignment_id phrase_id position kind version", items)
    when = reviews[0].submitted_at
    verdicts = rng.choices(VERDICTS, (49, 28, 8, 15), k=len(items))
    judgments = ((item[0], verdict, "", "", when) for item, verdict in zip(items, verdicts, strict=True))
    _insert(Judgment, "item_id verdict comment cause judged_at", judgments)


def _next_id(model: Any) -> int:
    return (model.objects.aggregate(last=Max("pk"))["last"] or 0) + 1


def _insert(model: Any, columns: str, rows: Iterable[tuple[Any, ...]]) -> None:
    sql.insert(f"{model._meta.db_table} ({', '.join(columns.split())})", rows)
