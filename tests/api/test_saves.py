"""Who may save a verdict, and what a save costs."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection
from django.forms import model_to_dict
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from rest_framework.authtoken.models import Token

from studyapp.models import Assignment, Document, Item, Judgment, Participant, Phrase, Study
from tests.studies import client_of, make_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def judge():
    return make_user(email="judge@example.org")


@pytest.fixture
def save(judge):
    study = Study.objects.create(slug="callers")
    document = Document.objects.create(study=study, status="ready")
    review = Assignment.objects.create(
        judge=Participant.objects.create(study=study, user=judge), document=document
    )
    item = Item.objects.create(assignment=review, phrase=Phrase.objects.create(document=document), position=1)

    def put(client, verdict="accept", **headers):
        address = f"/api/v1/phrases/{item.public_id}/judgment/"
        return client.put(address, {"verdict": verdict}, "application/json", headers=headers).status_code

    return put


def test_a_session_gives_the_same_user_as_the_orm(judge):
    assert model_to_dict(get_user(client_of(judge))) == model_to_dict(User.objects.get())


@pytest.mark.parametrize(
    "end",
    [
        lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(password="changed"),
    ],
    ids=["expired", "switched off", "new password"],
)
def test_a_session_ends(judge, save, end):
    client = client_of(judge)
    assert save(client) == 200
    end()
    assert save(client) == 401


@pytest.mark.parametrize(
    "end", [lambda: Token.objects.all().delete(), lambda: User.objects.update(is_active=False)]
)
def test_a_token_ends(client, judge, save, end):
    header = f"Token {Token.objects.create(user=judge).key}"
    assert save(client, Authorization=header) == 200
    end()
    assert save(client, Authorization=header) == 401


@pytest.mark.parametrize(
    "headers", [{"Authorization": "Token a\0b"}, {"Cookie": 'sessionid="12345678\\000"'}]
)
def test_a_garbled_credential_is_refused(client, save, headers):
    assert save(client, **headers) == 401


def test_another_users_phrase_is_not_found(save):
    assert save(client_of(make_user())) == 404


def test_a_cause_of_nonsense_lasts_as_long_as_its_verdict(judge, save):
    client, causes = client_of(judge), []
    save(client, "nonsense")
    Judgment.objects.update(cause="other")
    for verdict in ("nonsense", "accept"):
        save(client, verdict)
        causes.append(Judgment.objects.get().cause)
    assert causes == ["other", ""]


def test_a_save_stays_within_its_budget_of_queries(judge, save):
    client = client_of(judge)
    with CaptureQueriesContext(connection) as queries:
        save(client)
    assert len([query for query in queries if "SAVEPOINT" not in query["sql"]]) <= 9


def test_a_session_of_the_first_release_goes_on(client, judge, save):
    stored = {
        "_auth_user_id": str(judge.pk),
        "_auth_user_backend": "studyapp.accounts.callers.PasswordBackend",
        "_auth_user_hash": judge.get_session_auth_hash(),
    }
    data = signing.dumps(stored, salt="django.contrib.sessions.SessionStore", compress=True)
    Session.objects.create(session_key="a" * 32, session_data=data, expire_date=timezone.now() + timedelta(1))
    assert save(client, Cookie=f"sessionid={'a' * 32}") == 200
