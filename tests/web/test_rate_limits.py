from datetime import UTC, datetime, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from studyapp.core.models import RateCount
from studyapp.lifecycle.first_start import set_up
from studyapp.operations import chores
from studyapp.web import rate_limits as limits

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still one minute into a window, until a test moves it."""
    now = [datetime(2030, 1, 1, 9, 1, tzinfo=UTC)]
    monkeypatch.setattr("django.utils.timezone.now", lambda: now[0])
    set_up()
    return now


def join(client, address="192.0.2.1"):
    body = {"consent": True}
    return client.post("/api/v1/studies/main/join/", body, "application/json", REMOTE_ADDR=address)


def sign_in(client, name, address="192.0.2.1"):
    form = {"username": name, "password": "wrong"}
    return client.post(reverse("sign-in"), form, REMOTE_ADDR=address, follow=True)


def upload(client, token):
    form, headers = {"file": SimpleUploadedFile("paper.txt", b"Words.")}, {"Authorization": f"Token {token}"}
    return client.post("/api/v1/studies/main/documents/", form, headers=headers, REMOTE_ADDR="192.0.2.1")


@pytest.mark.slow
def test_a_class_of_100_behind_one_address_is_not_limited(client):
    statuses = set()
    for student in range(100):
        token = join(client).json()["token"]
        statuses |= {upload(client, token).status_code, sign_in(client, f"student-{student}").status_code}
    assert statuses == {200, 202}


def test_sign_ups_from_one_address_stop_until_the_window_ends(client, clock, monkeypatch):
    monkeypatch.setitem(limits.PER_ADDRESS, "sign-up", 2)
    answers = [join(client) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert answers[-1]["Retry-After"] == "540"
    assert join(client, "192.0.2.2").status_code == 201
    clock[0] += timedelta(minutes=9)
    assert join(client).status_code == 201


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        ("2001:db8::1", "2001:db8::2", 429),
        ("2001:db8::1", "2001:db8:0:1::1", 201),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", 201),
    ],
)
def test_an_ipv6_network_counts_as_one_address(client, monkeypatch, first, second, status):
    monkeypatch.setitem(limits.PER_ADDRESS, "sign-up", 1)
    join(client, first)
    assert join(client, second).status_code == status


def test_guessing_a_password_locks_out_neither_its_owner_nor_classmates(client):
    answers = [sign_in(client, "admin") for _ in range(21)]
    assert [answer.status_code for answer in answers] == [200] * 20 + [429]
    assert "Try again in 9 minutes" in answers[-1].text
    assert sign_in(client, "ADMIN").status_code == sign_in(client, "ａdmin").status_code == 429
    assert (
        sign_in(client, "admin", "192.0.2.2").status_code == sign_in(client, "classmate").status_code == 200
    )


def test_one_judges_flood_of_uploads_does_not_stop_another(client, monkeypatch):
    monkeypatch.setitem(limits.PER_ACCOUNT, "upload", 1)
    monkeypatch.setitem(limits.PER_ADDRESS, "upload", 2)
    eager, other = (join(client).json()["token"] for _ in range(2))
    assert [upload(client, token).status_code for token in (eager, eager, eager, other)] == [
        202,
        429,
        429,
        202,
    ]


def test_limits_can_be_switched_off(client, settings, monkeypatch):
    monkeypatch.setitem(limits.PER_ADDRESS, "sign-up", 0)
    settings.RATE_LIMITS = False
    assert join(client).status_code == 201


def test_counts_are_forgotten_after_their_window(client, clock):
    join(client)
    chores.forget_old_counts.call_local()
    assert RateCount.objects.count() == 1
    clock[0] += timedelta(minutes=10)
    chores.forget_old_counts.call_local()
    assert RateCount.objects.count() == 0
