"""The rows of an export's tables, read from the database a few documents at a time."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from more_itertools import chunked

from analysis.study.export import records
from analysis.study.export.writing import Batches, Row
from analysis.study.names import hashes_of
from analysis.study.vocabulary import rank_decile
from studyapp.lifecycle.export_options import Options
from studyapp.lifecycle.model_judges.rows import model_verdict_rows
from studyapp.models import (
    Addition,
    Assignment,
    Document,
    Item,
    ItemKind,
    ListRating,
    Origin,
    Participant,
    Ranking,
    Run,
    Study,
)
from studyapp.results.people import judges_of
from studyapp.results.public_protocol import without_secrets

_REVIEWS_A_BATCH = 100
_DOCUMENTS_A_BATCH = 200
_TEXTS_A_BATCH = 5


def reviews_of(study: Study, options: Options) -> QuerySet[Assignment]:
    reviews = Assignment.objects.filter(document__study=study, document__status=Document.Status.READY)
    return reviews if options.include_unsubmitted else reviews.filter(submitted_at__isnull=False)


class StudyRows:
    """The reviews are listed once, at the start, so that the tables fit together while judges work on."""

    def __init__(self, study: Study, options: Options) -> None:
        self.study, self.options = study, options
        columns = ["pk", "judge", "document", "authored", "active_ms", "created_at", "last_active_at"]
        columns += ["round", "pool_round"]
        reviews = reviews_of(study, options).order_by("pk").values_list(*columns, "submitted_at", named=True)
        self._reviews = {review.pk: review for review in reviews.iterator()}
        self._judges = {judge.pk: judge for judge in judges_of(study).select_related("user")}
        self._extractors = dict(study.extractors.values_list("pk", "name"))
        self._model_judges = list(study.model_judges.values_list("pk", flat=True))

    def tables(self) -> dict[type[records.Record], Batches]:
        return {
            records.JudgmentRecord: map(self._judgments, self._review_batches()),
            records.DocumentRecord: map(self._documents, self._document_batches(self.options.with_text)),
            records.JudgeRecord: [[self._judge(judge) for judge in self._judges.values()]],
            records.ReviewRecord: (
                [*map(self._review, batch)] for batch in chunked(list(self._reviews), 1000)
            ),
            records.RunRecord: map(self._runs, self._document_batches()),
            records.RatingRecord: map(self._ratings, self._review_batches()),
            records.UnjudgedRecord: map(self._unjudged, chunked(list(self._by_document), _REVIEWS_A_BATCH)),
            records.ModelVerdictRecord: map(
                partial(model_verdict_rows, self._model_judges), self._document_batches()
            ),
        }

    @cached_property
    def _by_document(self) -> dict[UUID, list[int]]:
        """The reviews of each document, in the order in which the documents were added."""
        reviews = defaultdict(list)
        for review in self._reviews.values():
            reviews[review.document].append(review.pk)
        return {
            pk: reviews[pk]
            for pk, document in self._listed.items()
            if pk in reviews or (document.origin, document.status) == (Origin.SHARED, Document.Status.READY)
        }

    @cached_property
    def _listed(self) -> dict[UUID, Any]:
        documents = self.study.documents.order_by("created_at", "pk")
        return {
            row.pk: row for row in documents.values_list("pk", "origin", "status", "language", named=True)
        }

    def _review_batches(self) -> Iterator[list[int]]:
        return chunked([pk for reviews in self._by_document.values() for pk in reviews], _REVIEWS_A_BATCH)

    def _document_batches(self, with_text: bool = False) -> Iterator[list[UUID]]:
        return chunked(list(self._by_document), _TEXTS_A_BATCH if with_text else _DOCUMENTS_A_BATCH)

    def _text(self, value: Any) -> Any:
        return value or None if self.options.with_text else None

    def _name(self, value: str | None) -> str | None:
        return value or None if self.options.with_names else None

    def _whose(self, review_id: int) -> Row:
        review = self._reviews[review_id]
        return {"judge": self._judges[review.judge].pseudonym, "document": str(review.document)}

    def _judgments(self, review_ids: list[int]) -> list[Row]:
        items = Item.objects.filter(assignment__in=review_ids, judgment__isnull=False)
        rows = items.order_by("assignment", "position", "phrase__rankings__run__config_id").values_list(
            "assignment", "public_id", "assignment__document__words", "phrase__rankings__run__config",
            "phrase__public_id", "phrase__text", "phrase__rankings__rank", "phrase__rankings__run__list_size",
            "kind", "judgment__verdict", "judgment__cause", "phrase__rankings__score", "phrase__occurrences",
            "position", "judgment__judged_at", "judgment__comment", "judgment__correction",
            "judgment__same_as", "asked", named=True,
        )  # fmt: skip
        whose = {pk: self._whose(pk) for pk in review_ids}
        by_review: dict[int, list[Row]] = {pk: [] for pk in review_ids}
        for row in rows:
            by_review[row.assignment].append(self._judgment(row, whose[row.assignment]))
        for addition in Addition.objects.filter(assignment__in=review_ids).annotate(
            words=F("assignment__document__words")
        ):
            by_review[addition.assignment_id].append(self._addition(addition, addition.words))
        return [row for rows in by_review.values() for row in rows]

    def _judgment(self, row: Any, whose: Row) -> Row:
        review = self._reviews[row.assignment]
        rank, size = row.phrase__rankings__rank, row.phrase__rankings__run__list_size
        submitted = review.submitted_at is not None
        return {
            "judgment_id": str(row.public_id),
            **whose,
            "words": row.assignment__document__words,
            "extractor": self._extractors.get(row.phrase__rankings__run__config),
            "phrase_id": str(row.phrase__public_id),
            "phrase": row.phrase__text,
            "rank": rank,
            "list_size": size,
            "decile": rank_decile(rank, size) if rank and rank <= size else None,
            "kind": row.kind,
            "counted": submitted and row.kind == ItemKind.CORE and not self._judges[review.judge].excluded_at,
            "verdict": row.judgment__verdict,
            "cause": row.judgment__cause or None,
            "score": row.phrase__rankings__score,
            "occurrences": row.phrase__occurrences,
            "position": row.position,
            "submitted": submitted,
            "judged_at": row.judgment__judged_at,
            "comment": self._text(row.judgment__comment),
            "correction": row.judgment__correction or None,
            "same_as": row.judgment__same_as or None,
            "round": review.round,
            "pilot": None,
            "pilot_kind": None,
            "candidate_ranks": None,
            "asked": row.asked or None,
            "language": self._listed[review.document].language,
        }

    def _addition(self, addition: Addition, words: int) -> Row:
        review = self._reviews[addition.assignment_id]
        return dict.fromkeys(records.JudgmentRecord.model_fields) | {
            **dict.fromkeys(["judgment_id", "phrase_id"], str(addition.public_id)),
            **self._whose(review.pk),
            "words": words,
            "phrase": addition.text,
            "kind": "added",
            "counted": False,
            "verdict": self.study.scale.keys_of("accept")[0],
            "occurrences": addition.occurrences,
            "position": 0,
            "submitted": review.submitted_at is not None,
            "judged_at": addition.created_at,
            "round": review.round,
            "candidate_ranks": addition.ranks,
            "language": self._listed[review.document].language,
        }

    def _documents(self, document_ids: list[UUID]) -> list[Row]:
        documents = Document.objects.filter(pk__in=document_ids).order_by("created_at", "pk")
        return [
            self._document(each)
            for each in (documents if self.options.with_text else documents.defer("blocks"))
        ]

    def _document(self, document: Document) -> Row:
        uploader = self._judges.get(document.uploader_id or 0)
        hashes = hashes_of(document.external_id, document.filename, str(document.pk), document.name_hashes)
        return {
            "document": str(document.pk),
            "words": document.words,
            "format": document.format,
            "origin": document.origin,
            "uploader": uploader and uploader.pseudonym,
            "added_at": document.created_at,
            "keywords": document.keywords,
            "gold": document.gold,
            "gold_stemmed": document.gold_stemmed,
            "external_id": self._name(document.external_id),
            "filename": self._name(document.filename),
            "name_hashes": hashes if document.origin == Origin.SHARED else [],
            "language": document.language,
            "title": self._text(document.title),
            **(_body(document) if self.options.with_text else {}),
        }

    def _judge(self, judge: Participant) -> Row:
        return {
            "judge": judge.pseudonym,
            "recruitment": judge.recruitment,
            "joined_at": judge.joined_at,
            "consent_version": judge.consent_version,
            "consented_at": judge.consented_at,
            "allows_training": judge.allows_training,
            "excluded": judge.excluded_at is not None,
            "exclusion_reason": self._text(judge.exclusion_reason),
            "withdrawn": judge.withdrawn_at is not None,
            "unblinded": judge.reads_results,  # type: ignore[attr-defined]
            "background": judge.background if self.options.with_text else self._chosen_answers(judge),
            "name": self._name(judge.user.get_username() if judge.user else None),
            "crowd_id": self._name(judge.crowd_id),
            "submission_id": self._name(judge.submission_id),
            "platform_study_id": self._name(judge.platform_study_id),
            "completed_at": judge.completed_at,
        }

    def _chosen_answers(self, judge: Participant) -> dict[str, str] | None:
        choices = {question["text"]: question.get("choices") or [] for question in self.study.questions}
        answers = (judge.background or {}).items()
        offered = {text: [*choices.get(text, []), *judge.asked.get(text, [])] for text, _ in answers}
        return {text: answer for text, answer in answers if answer in offered[text]} or None

    def _review(self, review_id: int) -> Row:
        review = self._reviews[review_id]
        return self._whose(review_id) | {
            "authored": review.authored,
            "active_seconds": review.active_ms / 1000,
            "started_at": review.created_at,
            "last_active_at": review.last_active_at,
            "submitted_at": review.submitted_at,
            "round": review.round,
            "pool_round": review.pool_round,
        }

    def _runs(self, document_ids: list[UUID]) -> list[Row]:
        runs = Run.objects.filter(document__in=document_ids).order_by("document__created_at", "config_id")
        return [
            {
                "document": str(run.document_id),
                "extractor": self._extractors[run.config_id],
                "candidates": run.candidates,
                "list_size": run.list_size,
                "description": without_secrets(run.description),
                "round": run.round,
                "model": run.description.get("name"),
            }
            for run in runs
            if run.config_id in self._extractors
        ]

    def _unjudged(self, document_ids: list[UUID]) -> list[Row]:
        reviews = [pk for document in document_ids for pk in self._by_document[document]]
        judged = Item.objects.filter(assignment__in=reviews, judgment__isnull=False).values("phrase")
        core = Ranking.objects.filter(
            run__document__in=document_ids, run__config__in=self._extractors, rank__lte=F("run__list_size")
        )
        rows = core.exclude(phrase__in=judged).select_related("run", "phrase").defer("run__description")
        return [
            {
                "document": str(row.run.document_id),
                "extractor": self._extractors[row.run.config_id],
                "phrase_id": str(row.phrase.public_id),
                "phrase": row.phrase.text,
                "rank": row.rank,
                "score": row.score,
                "occurrences": row.phrase.occurrences,
            }
            for row in rows.order_by("run__document__created_at", "run__document", "run__config_id", "rank")
        ]

    def _ratings(self, review_ids: list[int]) -> list[Row]:
        ratings = ListRating.objects.filter(assignment__in=review_ids, rating__isnull=False)
        rows = ratings.order_by("assignment", "run__config_id").values_list(
            "assignment", "run__config", "rating"
        )
        return [
            self._whose(review) | {"extractor": self._extractors[config], "rating": rating}
            for review, config, rating in rows
        ]


def _body(document: Document) -> Row:
    """Only what the extractors got: affiliations and references, which hold names, are not part of it."""
    blocks = document.as_read.kept_blocks[bool(document.title) :]
    if not blocks and not document.title:  # it came from an export without texts
        return {}
    return {
        "text": "\n\n".join(block.text for block in blocks),
        "block_kinds": [block.kind for block in blocks],
    }
