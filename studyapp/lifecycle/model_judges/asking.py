"""The job that asks a model for its verdicts, and stores each answer before the next request."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from more_itertools import divide

from analysis.study.model_answers import verdicts_in
from analysis.study.model_prompt import REMINDER, answer_schema, prompt, shortened, word_starts, wording
from extractor.errors import ModelError
from extractor.models.llm import FEWEST_WORDS, LanguageModel
from extractor.models.remote import refusals
from extractor.readers.cleaning import clean_text
from studyapp.core import locks
from studyapp.core.refusals import Gone, Refused
from studyapp.jobs.attempt import Attempt
from studyapp.lifecycle.model_judges import due
from studyapp.lifecycle.model_judges.planning import plan_of
from studyapp.models import Document, ModelJudge, ModelVerdict, Phrase

MOST_FAILURES = 3  # documents in a row, beyond which the fault is taken to be the model's


class Unusable(ModelError):
    """The model's answers on this document never kept to the form."""


def ask_for_verdicts(judge: ModelJudge, attempt: Attempt) -> None:
    model, failures = LanguageModel(**judge.parameters), 0
    for pk in plan_of(judge).phrases:
        if judge.requests_made >= judge.requests_allowed:
            return
        with suppress(Gone):
            failure = _Review(judge, _document(pk), model, attempt).carry_out()
            if not isinstance(failure, refusals.Declined):
                failures = failures + 1 if failure else 0
        if failures == MOST_FAILURES:
            raise Refused(f"It was stopped, since {failures} documents in a row got no usable answer.")


def _document(pk: UUID) -> Document:
    if document := Document.objects.select_related("study").filter(pk=pk).first():
        return document
    raise Gone("This document has been removed.")


def _concerns_one_document(error: ModelError) -> bool:
    """Services have more wordings for a text that they dislike than the client knows."""
    if isinstance(error, Unusable | refusals.Declined | refusals.CutOff | refusals.TooLong):
        return True
    is_bad_request = isinstance(error, refusals.Refused) and error.status in (400, 422)
    return is_bad_request and not refusals.lacks_credit(400, getattr(error, "reply", ""))


@dataclass
class _Review:
    """A model's review of one document."""

    judge: ModelJudge
    document: Document
    model: LanguageModel
    attempt: Attempt

    def __post_init__(self) -> None:
        self._row, self._text = Document.objects.filter(pk=self.document.pk), self.document.text
        self._words = min(self.model.part_words, len(word_starts(self._text)))
        # Imported lists may each have their own row for a phrase. Shown twice, it would stand out.
        self._phrases: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in due.unjudged(self._row, self.judge):
            self._phrases[wording(phrase.text)].append(phrase)

    def carry_out(self) -> ModelError | None:
        """Return the failure that ended it. One that would meet every document is raised."""
        try:
            for phrases in self._batches():
                self._judge(phrases)
                self._count_request()
        except ModelError as error:
            if not _concerns_one_document(error):
                raise
            self._count_request()
            with self._storing():
                self.judge.failures.create(document=self.document, cause=clean_text(str(error)))
            return error
        return None

    def _batches(self) -> list[list[str]]:
        phrases = random.SystemRandom().sample(list(self._phrases), len(self._phrases))
        batches = divide(math.ceil(len(phrases) / self.model.count), phrases) if phrases else []
        return list(map(list, batches))[: self.judge.requests_allowed - self.judge.requests_made]

    def _judge(self, phrases: Sequence[str]) -> None:
        """A text that overflows the context is halved, and so is a list whose answer is cut off."""
        try:
            self._store(self._ask(phrases))
        except refusals.TooLong:
            if self._words < 2 * FEWEST_WORDS:
                raise
            self._words //= 2
            self._judge(phrases)
        except refusals.CutOff:
            if len(phrases) == 1:
                raise
            for half in divide(2, phrases):
                self._judge(list(half))

    def _ask(self, phrases: Sequence[str]) -> dict[str, str]:
        scale, was_malformed = self.document.study.scale, False

        def read(answer: str) -> dict[str, str]:
            nonlocal was_malformed
            was_malformed = True
            return verdicts_in(answer, scale, phrases)

        message = prompt(
            self.judge.instructions, scale, self._text_for(phrases), phrases, self.document.language
        )
        self._require_sendable()
        try:
            return self.model.ask(message, read, answer_schema(scale, phrases), REMINDER)
        except ModelError as error:
            raise Unusable(str(error)) if was_malformed and type(error) is ModelError else error from None

    def _text_for(self, phrases: Sequence[str]) -> str:
        firsts = (self._phrases[phrase][0].spans for phrase in phrases)
        return shortened(self._text, self._words, [spans[0][0] for spans in firsts if spans])

    def _require_sendable(self) -> None:
        """The job may have been stopped, or the judge have withdrawn or agreed to other terms."""
        self.attempt.progress(f"Request {self.judge.requests_made + 1:,} of {self.judge.requests_allowed:,}")
        if due.obstacles(self.document.study, self._row, self.judge.host) or not self._row.exists():
            raise Gone("This document may no longer be sent.")

    def _store(self, verdicts: dict[str, str]) -> None:
        given = {row.pk: verdict for phrase, verdict in verdicts.items() for row in self._phrases[phrase]}
        with self._storing():
            ModelVerdict.objects.bulk_create(
                ModelVerdict(judge=self.judge, phrase_id=pk, verdict=given[pk])
                for pk in Phrase.objects.filter(pk__in=given).values_list("pk", flat=True)
            )

    def _count_request(self) -> None:
        self.judge.requests_made += 1
        with self.attempt.transaction():
            self.judge.save(update_fields=["requests_made"])

    @contextmanager
    def _storing(self) -> Iterator[None]:
        """Whatever is stored replaces the document's earlier failure."""
        with transaction.atomic():
            locks.lock_document(self.document)
            with self.attempt.transaction():
                self.judge.failures.filter(document=self.document).delete()
                yield
