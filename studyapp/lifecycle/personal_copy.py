"""A judge's own data as a zip. It holds what they saw and said: no rank, extractor or kind of item."""

import json
import zipfile
from pathlib import PurePath
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder

from extractor.languages import ENGLISH
from studyapp.models import Assignment, JudgmentEvent, Participant, PilotReview, Upload
from studyapp.reviews.ratings import lists_of

FORMAT = 1
_NOTES = ("comment", "correction", "same_as")
_SUFFIXES = {"text": "txt", "markdown": "md", "": "txt"}  # any other format is its own


def write_copy(judge: Participant, file: IO[bytes]) -> None:
    """Write `data.json`, and the judge's uploads as they came."""
    reviews = judge.assignments.select_related("document").defer("document__blocks").order_by("created_at")
    data = {"format": FORMAT, **_person(judge), "reviews": [_review(review) for review in reviews]}
    data["pilot_reviews"] = [_pilot_review(review) for review in judge.pilot_reviews.order_by("pk")]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))
        for document_id, filename, format in judge.uploads.values_list("pk", "filename", "format"):
            if upload := Upload.objects.filter(document=document_id).first():
                name = PurePath(filename).name.strip(".") or "document"
                name += "" if PurePath(name).suffix else f".{_SUFFIXES.get(format, format)}"
                archive.writestr(f"uploads/{document_id}/{name}", bytes(upload.data))


def _person(judge: Participant) -> dict[str, Any]:
    terms = judge.study.terms.filter(version=judge.consent_version or 0)
    return {
        "study": judge.study.title,
        "username": judge.user and judge.user.username,
        "email": judge.user and judge.user.email,
        "pseudonym": judge.pseudonym,
        "role": judge.role,
        "participant_id": judge.crowd_id,
        "submission_id": judge.submission_id,
        "platform_study_id": judge.platform_study_id,
        "completed_at": judge.completed_at,
        "joined_at": judge.joined_at,
        "consented_at": judge.consented_at,
        "terms": terms.values("version", "instructions", "consent_text").first(),
        "allows_training": judge.allows_training,
        "background": judge.background,
        "excluded_at": judge.excluded_at,
        "exclusion_reason": judge.exclusion_reason,
    }


def _pilot_review(review: PilotReview) -> dict[str, Any]:
    verdicts = {row["judgment_id"]: row for row in review.judgments}.values()
    return {
        **{name: review.record[name] for name in ("document", "authored", "active_seconds", "submitted_at")},
        "language": next((row["language"] for row in verdicts if "language" in row), ENGLISH),
        "phrases": [
            {"text": row["phrase"], "verdict": row["verdict"]} | {name: row[name] or "" for name in _NOTES}
            for row in verdicts
        ],
    }


def _review(review: Assignment) -> dict[str, Any]:
    items = review.items.order_by("position")
    saves = JudgmentEvent.objects.filter(item__assignment=review).order_by("pk")
    return {
        "document": review.document_id,
        "title": review.document.name,
        "language": review.document.language,
        "authored": review.authored,
        "active_seconds": review.active_ms / 1000,
        "submitted_at": review.submitted_at,
        "phrases": [
            {"text": text, "verdict": verdict}
            | dict(zip(_NOTES, (note or "" for note in notes), strict=True))
            for text, verdict, *notes in items.values_list(
                "phrase__text", "judgment__verdict", *(f"judgment__{name}" for name in _NOTES)
            )
        ],
        "added": list(review.additions.values_list("text", flat=True)),
        "history": [
            {"at": at, "text": text, "verdict": verdict or None, "comment": comment}
            for at, text, verdict, comment in saves.values_list(
                "created_at", "item__phrase__text", "verdict", "comment"
            )
        ],
        "list_ratings": [{"phrases": blind.phrases, "rating": blind.rating} for blind in lists_of(review)],
    }
