"""Builders for studies with shared documents. Predictions files are their extractors: they need no tagger."""

import json
from datetime import timedelta

from django.utils import timezone

from extractor.document import Document
from extractor.protocol import Example
from studyapp.documents.sharing import share_example
from studyapp.reviews.allocation import next_review
from studyapp.studies.extractors import upload_predictions
from tests.jobs.pending import run_pending
from tests.studies import SHORT_TEXT, judge_all, make_study

PHRASES = [
    "tidal turbines", "coastal water", "electric power", "rotor blades", "power output", "salt water",
    "main bearing", "underwater robots", "maintenance cost", "cable route", "steady flow", "inspection",
]  # fmt: skip


def predictions(name, phrases, ids=None):
    ids = ids or [f"doc-{number}" for number in range(30)]
    lines = "\n".join(json.dumps({"id": each, "predictions": phrases}) for each in ids)
    return upload_predictions(lines.encode(), f"{name}.jsonl")


def share(study, number, text=SHORT_TEXT):
    content = Document.from_paragraphs(text, title=f"Report {number}")
    return share_example(study, Example(f"doc-{number}", content, gold=()))


def shared_study(documents=1, extractors=None, **settings):
    settings = {"own_documents": False, "list_policy": "all", **settings}
    study = make_study(extractors=extractors or [predictions("system", PHRASES)], **settings)
    for number in range(documents):
        share(study, number)
    run_pending()
    return study


def review_next(judge, **how):
    review = next_review(judge)
    judge_all(review, **how)
    return review


def leave_untouched(review, hours):
    review.last_active_at = timezone.now() - timedelta(hours=hours)
    review.save(update_fields=["last_active_at"])
