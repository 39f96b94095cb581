"""Builders for tests of the web application. Extraction is real; only the queue's wait is skipped."""

import itertools

from django.contrib.auth.models import User
from django.test import Client

from studyapp.documents.intake import add_document, add_sample
from studyapp.lifecycle.editing import save_study
from studyapp.models import Participant, Role, Study
from studyapp.reviews.judging import Save, record_judgment, submit_review
from studyapp.reviews.progress import required_items
from studyapp.studies.extractors import model_config
from studyapp.studies.membership import give_consent
from tests.jobs.pending import run_pending

PASSWORD = "a long enough phrase"
SHORT_TEXT = (
    "Tidal turbines turn the steady flow of coastal water into electric power. Marine growth on the rotor "
    "blades lowers the power output, and salt water attacks the main bearing. Regular inspection by small "
    "underwater robots keeps the maintenance cost of tidal turbines low. Fishing boats avoid the cable route."
)
_numbers = itertools.count(1)


def make_study(slug="trial", extractors=("mprank",), **settings):
    """`extractors` are specs or unsaved configs."""
    configs = [model_config(entry) if isinstance(entry, str) else entry for entry in extractors]
    return save_study(Study(slug=slug, **{"title": "A trial study", **settings}), configs)


def make_user(**fields):
    return User.objects.create_user(f"user-{next(_numbers)}", password=PASSWORD, **fields)


def make_participant(study, role=Role.JUDGE):
    participant = Participant.objects.create(study=study, user=make_user(), role=role)
    give_consent(participant)
    return participant


def client_of(who):
    """A signed-in client for a participant or a user."""
    client = Client()
    client.force_login(getattr(who, "user", who))
    return client


def make_review(judge, text=None, authored=False):
    """An extracted upload of `text` or of a PDF's bytes, or else of the sample paper."""
    file = (text.encode(), "paper.txt") if isinstance(text, str) else (text, "paper.pdf")
    assignment = add_document(judge, *file, authored) if text else add_sample(judge)
    run_pending()
    assignment.refresh_from_db()
    return assignment


def judge_all(assignment, verdict="accept", submit=True):
    for item in required_items(assignment):
        record_judgment(item, Save(verdict))
    if submit:
        submit_review(assignment)
