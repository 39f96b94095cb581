"""From the database to a study's frames, in a fixed number of narrow queries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd
from django.db import connection
from django.db.models import (
    BooleanField,
    Case,
    Expression,
    ExpressionWrapper,
    F,
    Q,
    QuerySet,
    TextField,
    When,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce
from more_itertools import chunked

from analysis.study.data import ADDITION_COLUMNS, Gold, StudyData, linked
from analysis.study.names import hashes_of
from analysis.study.protocol import StudyProtocol
from analysis.study.vocabulary import CAUSES, CHECK_KINDS, LEARNED
from extractor import document as reading
from studyapp.models import (
    AMENDED,
    Addition,
    Assignment,
    Document,
    Judgment,
    ListRating,
    ModelVerdict,
    Origin,
    Phrase,
    Run,
    Study,
)
from studyapp.results.people import judges_of
from studyapp.results.public_protocol import protocol_of
from studyapp.reviews import digests

_DIGEST_ROW = np.dtype([(name, f"<{code}") for name, code in digests.FIELDS])
_KEYS_A_QUERY = 900


def study_data(study: Study) -> StudyData:
    protocol, ids = protocol_of(study), dict(study.extractors.values_list("name", "pk"))
    configs = [ids.get(name, -position) for position, name in enumerate(protocol.extractor_names, 1)]
    # Verdicts are read first: whatever they refer to is then still there, unless it was deleted.
    reviews = _reviews(study)
    judgments = _judgments(reviews, configs, protocol.scale.code("nonsense"))
    ready = study.documents.filter(status=Document.Status.READY).order_by("created_at", "pk")
    judges = _judges(study)
    documents = _frame(ready, "words", "format", "origin", "language", key=_as_text("pk"))
    known = linked(reviews.drop(columns="digest"), judge=judges["key"], document=documents["key"])
    if len(known) < len(reviews):
        judgments = linked(judgments, review=pd.Index(reviews["key"]).get_indexer(known["key"]))
    runs = linked(_runs(study), document=documents["key"], extractor=configs)
    rated = ListRating.objects.filter(run__config__study=study, rating__isnull=False)
    ratings = _frame(rated, "rating", review="assignment", extractor="run__config")
    ratings = linked(ratings, review=known["key"], extractor=configs)
    runs = runs.sort_values(["document", "extractor"], ignore_index=True)
    amendments, additions = (linked(frame, review=known["key"]) for frame in _suggestions(study))
    frames = judges, documents, known, runs, ratings, judgments
    return StudyData(
        protocol, *frames, _Texts(study), amendments, additions, _model_verdicts(study, protocol)
    )


def _frame(rows: QuerySet, *columns: str, **renamed: str | Expression) -> pd.DataFrame:
    """Skips Django's conversion of each value, which would take longer than the query."""
    sql, parameters = rows.values_list(*columns, *renamed.values()).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return pd.DataFrame(cursor.fetchall(), columns=[*columns, *renamed])


def _as_text(column: str | Expression) -> Expression:
    """For UUIDs and times, which a driver would make into objects one by one."""
    return Cast(column, TextField())


def _judges(study: Study) -> pd.DataFrame:
    columns = ["pk", "pseudonym", "recruitment", "consent_version", "background"]
    columns += ["allows_training", "excluded_at", "withdrawn_at", "reads_results"]
    judges = pd.DataFrame(judges_of(study).values_list(*columns), columns=columns)
    return judges.assign(
        exclusion_reason=None,  # an admin's own words, which only an export with texts gives away
        unblinded=judges["reads_results"],
        key=judges["pk"],
        excluded=judges["excluded_at"].notna(),
        withdrawn=judges["withdrawn_at"].notna(),
    )


def _reviews(study: Study) -> pd.DataFrame:
    # By way of their ids, the digests are read in the order in which they are stored: four times as quick.
    ids = Assignment.objects.filter(judge__study=study).values("pk")
    reviews = _frame(
        Assignment.objects.filter(pk__in=ids),
        "judge",
        "authored",
        "active_ms",
        "round",
        key="pk",
        document=_as_text("document"),
        submitted=ExpressionWrapper(Q(submitted_at__isnull=False), BooleanField()),
        date=_as_text(Coalesce("submitted_at", "last_active_at")),
        digest=Case(When(digest__made_for=F("last_active_at"), then="digest__data")),
    )
    # Sorted here, or the database would sort the digests too.
    return reviews.sort_values("key", ignore_index=True).assign(
        active_seconds=lambda rows: rows["active_ms"].astype(float) / 1000,
        submitted=lambda rows: rows["submitted"].astype(bool),
        date=lambda rows: pd.to_datetime(rows["date"], utc=True, format="ISO8601"),
    )


def _runs(study: Study) -> pd.DataFrame:
    return _frame(
        Run.objects.filter(config__study=study),
        "list_size",
        "candidates",
        "round",
        learned=ExpressionWrapper(Q(description__has_key=LEARNED), BooleanField()),
        model=KT("description__name"),
        tagger=KT("description__versions__tagger"),
        document=_as_text("document"),
        extractor="config",
    )


def _judgments(reviews: pd.DataFrame, configs: list[int], nonsense: int) -> pd.DataFrame:
    made = digests.refresh(reviews["key"][reviews["digest"].isna()].tolist())
    packed = [
        made.get(key, digest) for key, digest in zip(reviews["key"].tolist(), reviews["digest"], strict=True)
    ]
    rows = np.frombuffer(b"".join(packed), _DIGEST_ROW)
    columns = {name: np.ascontiguousarray(rows[name]) for name, _ in digests.FIELDS}
    sizes = np.array([len(digest) // _DIGEST_ROW.itemsize for digest in packed], dtype=int)
    columns["review"] = np.repeat(np.arange(len(reviews), dtype=np.int32), sizes)
    positions = (
        pd.Index(configs).get_indexer(pd.RangeIndex(columns["extractor"].max(initial=0) + 1)).astype(np.int16)
    )
    columns["extractor"] = positions[columns["extractor"]]
    columns["cause"] = _causes(columns["item"], columns["verdict"] == nonsense)
    return pd.DataFrame(columns, copy=False)


def _suggestions(study: Study) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Few verdicts are amended, so those of all studies are read from their index, and then sifted."""
    amended = Judgment.objects.filter(AMENDED).exclude(item__kind__in=CHECK_KINDS)
    amendments = _frame(amended, "correction", "same_as", review="item__assignment", phrase="item__phrase")
    added = Addition.objects.filter(assignment__judge__study=study)
    rows = added.values_list("assignment", "text", "occurrences", "ranks")
    return amendments, pd.DataFrame(list(rows), columns=ADDITION_COLUMNS)


def _model_verdicts(study: Study, protocol: StudyProtocol) -> pd.DataFrame:
    rows = _frame(ModelVerdict.objects.filter(judge__study=study), "phrase", "verdict", model="judge__name")
    return linked(rows, model=protocol.model_judge_names, verdict=protocol.scale.keys).astype(int)


def _causes(items: np.ndarray, nonsense: np.ndarray) -> np.ndarray:
    """Researchers mark causes long after a review, so these are not in its digest."""
    marked = _frame(Judgment.objects.filter(cause__gt=""), "item", "cause")
    codes = np.append(pd.Index(CAUSES).get_indexer(pd.Index(marked["cause"])), CAUSES.index("unmarked"))
    causes = np.zeros(len(items), np.int8)
    causes[nonsense] = codes[pd.Index(marked["item"]).get_indexer(pd.Index(items[nonsense]))]
    return causes


@dataclass(frozen=True)
class _Texts:
    study: Study

    def has_gold(self) -> bool:
        return self._with_gold(self.study.documents.exclude(origin=Origin.PRACTICE)).exists()

    def gold(self, keys: Sequence[Any]) -> Iterator[tuple[Any, Gold]]:
        for batch in chunked(keys, _KEYS_A_QUERY):
            documents = self._with_gold(Document.objects.filter(pk__in=batch))
            rows = documents.values_list("pk", "gold", "gold_stemmed", "keywords")
            found = {pk: Gold.of(gold, stemmed, keywords) for pk, gold, stemmed, keywords in rows}
            yield from ((key, gold) for key in batch if (gold := found.get(UUID(str(key)))))

    def phrases(self, keys: Sequence[int]) -> dict[int, str]:
        texts: dict[int, str] = {}
        for batch in chunked(keys, _KEYS_A_QUERY):
            texts.update(Phrase.objects.filter(pk__in=batch).values_list("pk", "text"))
        return texts

    def document(self, key: Any) -> reading.Document | None:
        document = Document.objects.filter(pk=key).first()
        return document.as_read if document and (document.blocks or document.title) else None

    def names(self) -> dict[Any, list[str]]:
        rows = self.study.documents.values_list(
            _as_text("pk"), "pk", "external_id", "filename", "name_hashes"
        )
        return {
            key: hashes_of(external_id, filename, str(pk), earlier)
            for key, pk, external_id, filename, earlier in rows
        }

    @staticmethod
    def _with_gold(documents: QuerySet[Document]) -> QuerySet[Document]:
        return documents.exclude(gold=[], keywords=[])
