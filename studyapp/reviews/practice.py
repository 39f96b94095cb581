"""The practice round: a few phrases of a bundled text, with feedback and a second try. Nobody fails it."""

import functools
import hashlib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db import transaction

from analysis.study.verdicts import DEFAULT_SCALE, Scale, VerdictRow
from extractor import document as reading
from extractor.phrases import phrase_key
from studyapp.core import locks
from studyapp.models import Assignment, Document, Item, ItemKind, Origin, Participant, Study
from studyapp.reviews.judging import Save, record_judgment, submit_review
from studyapp.reviews.progress import required_items
from studyapp.studies.membership import require_taking_part

TRIES = 2
_PRACTICE_FILE = settings.ASSETS_DIR / "fixtures" / "quality" / "practice.toml"


@dataclass(frozen=True)
class Exercise:
    text: str
    right: list[VerdictRow]
    hint: str
    why: str
    item: Item
    given: VerdictRow | None

    @property
    def is_right(self) -> bool:
        return self.given in self.right

    @property
    def is_open(self) -> bool:
        return not self.is_right and self.item.version < TRIES

    @property
    def field(self) -> str:
        """It names the try, so that a form sent twice does not use up both."""
        return f"verdict-{self.item.position}-{self.item.version}"


@transaction.atomic
def practice_review(judge: Participant) -> Assignment:
    locks.lock_judge(judge)
    require_taking_part(judge)
    document = _practice_document(judge.study)
    review, created = Assignment.objects.get_or_create(judge=judge, document=document)
    if created:
        Item.objects.bulk_create(
            Item(assignment=review, phrase=phrase, position=position, kind=ItemKind.PRACTICE)
            for position, phrase in enumerate(document.phrases.order_by("pk"), 1)
        )
    return review


def exercises_of(review: Assignment) -> list[Exercise]:
    items, scale = required_items(review).select_related("judgment"), review.judge.study.scale
    return [
        Exercise(
            phrase["text"],
            _right_answers(phrase["verdict"], scale),
            phrase["hint"],
            phrase["why"],
            item,
            given=scale[item.judgment.verdict] if hasattr(item, "judgment") else None,
        )
        for phrase, item in zip(_bundled()["phrases"], items, strict=True)
    ]


@transaction.atomic
def answer(review: Assignment, form: Mapping[str, str]) -> None:
    """Store this try's verdicts, and end the round when no phrase is left open."""
    locks.lock_review(review)
    for exercise in exercises_of(review):
        if exercise.is_open and (verdict := form.get(exercise.field)) in review.judge.study.scale.keys:
            record_judgment(exercise.item, Save(verdict, operation=exercise.field, active_ms=0))
    if not any(exercise.is_open for exercise in exercises_of(review)):
        submit_review(review)


def _right_answers(key: str, scale: Scale) -> list[VerdictRow]:
    """Where the study lacks the bundled answer, any of its verdicts on the same side is right."""
    alike = [verdict for verdict in scale if verdict.counts_as == DEFAULT_SCALE[key].counts_as]
    return [verdict for verdict in alike if verdict.key == key] or alike


@functools.cache
def _bundled() -> dict[str, Any]:
    return tomllib.loads(_PRACTICE_FILE.read_text(encoding="utf-8"))


def _practice_document(study: Study) -> Document:
    """A study has one for each wording of the bundled round."""
    bundled = _bundled()
    document, created = Document.objects.get_or_create(
        study=study,
        origin=Origin.PRACTICE,
        sha256=hashlib.sha256(repr(bundled).encode()).hexdigest(),
        defaults={"status": Document.Status.READY},
    )
    if created:
        document.set_content(reading.Document.from_paragraphs(bundled["text"], bundled["title"]))
        document.save()
        for phrase in bundled["phrases"]:
            document.phrases.create(key=phrase_key(phrase["text"]), text=phrase["text"], occurrences=1)
    return document
