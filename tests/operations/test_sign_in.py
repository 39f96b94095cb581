"""OpenID Connect and reset by mail, against a provider and a mail server on loopback."""

import email
import email.policy
import re
import threading

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from studyapp.settings import services
from tests.installation import free_port
from tests.operations.identity_provider import CLIENT_ID, CLIENT_SECRET, OTHER_KEY, Provider

pytestmark = pytest.mark.django_db

ORCID = "0000-0000-0000-0001"
NEW_PASSWORD = "a long and novel password"


@pytest.fixture
def provider(settings, monkeypatch):
    with Provider() as provider:
        variables = {
            "ISSUER": provider.url,
            "CLIENT_ID": CLIENT_ID,
            "CLIENT_SECRET": CLIENT_SECRET,
            "NAME": "ORCID",
        }
        for name, value in variables.items():
            monkeypatch.setenv(f"KEYJURY_OIDC_{name}", value)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        settings.OIDC = services.identity_provider()
        threading.Thread(target=provider.serve_forever, args=(0.01,)).start()
        yield provider
        provider.shutdown()


def start(client, destination=""):
    return client.get(reverse("oidc"), {"next": destination})["Location"]


def sign_in(provider, **claims):
    client = Client()
    client.get(provider.answer(start(client), **claims))
    return get_user(client)


def test_neither_is_offered_until_it_is_configured(client):
    assert reverse("password-reset") not in client.get(reverse("sign-in")).text
    assert {
        client.get(reverse(name)).status_code for name in ("oidc", "oidc-callback", "password-reset")
    } == {404}


@pytest.mark.parametrize("authentication", ["client_secret_basic", "client_secret_post"])
def test_a_person_gets_the_same_account_each_time(client, provider, authentication):
    provider.authentication = authentication
    assert "Sign in with ORCID" in client.get(reverse("sign-in")).text
    user = sign_in(provider, sub=ORCID)
    assert (user.username, user.has_usable_password(), user.is_staff) == (ORCID, False, False)
    assert sign_in(provider, sub=ORCID) == user != sign_in(provider, sub="another")


def test_a_name_at_the_provider_gives_no_claim_to_an_account_here(provider):
    admin = User.objects.create_superuser("admin", email="admin@example.org")
    user = sign_in(provider, sub=ORCID, preferred_username="admin", email=admin.email)
    assert user.is_authenticated
    assert user != admin


@pytest.mark.parametrize(
    "flaw", [{"iss": "https://other.example"}, {"aud": "other"}, {"nonce": "old"}, {"exp": 1}]
)
def test_a_token_that_was_not_made_for_this_sign_in_is_refused(provider, flaw):
    assert sign_in(provider, sub=ORCID, **flaw).is_anonymous


def test_a_token_with_another_signature_is_refused(provider):
    provider.signing_key = OTHER_KEY
    assert sign_in(provider, sub=ORCID).is_anonymous


@pytest.mark.parametrize(
    ("asked", "reached"), [("/studies/main/", "/studies/main/"), ("//other.example", "/")]
)
def test_signing_in_returns_to_a_page_of_this_site_only(client, provider, asked, reached):
    assert client.get(provider.answer(start(client, asked), sub=ORCID))["Location"] == reached


def test_an_answer_meant_for_another_browser_signs_nobody_in(client, provider):
    assert "did not succeed" in client.get(provider.answer(start(Client()), sub=ORCID), follow=True).text
    assert not User.objects.exists()


def test_declining_at_the_provider_is_explained(client, provider):
    assert "did not succeed" in client.get(provider.answer(start(client)), follow=True).text


def test_a_provider_that_is_away_is_explained(client, provider, settings):
    settings.OIDC = {**settings.OIDC, "issuer": f"http://127.0.0.1:{free_port()}"}
    assert "did not succeed" in client.get(reverse("oidc"), follow=True).text


def test_an_account_that_was_switched_off_stays_out(provider):
    User.objects.filter(pk=sign_in(provider, sub=ORCID).pk).update(is_active=False)
    assert sign_in(provider, sub=ORCID).is_anonymous


@pytest.fixture
def inbox(settings, monkeypatch):
    received = []

    class Keeper:
        async def handle_DATA(self, server, session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    server = Controller(Keeper(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    monkeypatch.setenv("KEYJURY_MAIL_URL", f"smtp://127.0.0.1:{server.port}")
    for name, value in {**services.mail(), "MAIL_ENABLED": True}.items():
        setattr(settings, name, value)
    User.objects.create_user("judge-1", "judge-1@example.org", "forgotten")
    yield received
    server.stop()


def ask_for_reset(client, address):
    return client.post(reverse("password-reset"), {"email": address}, follow=True)


def test_a_mailed_link_sets_a_new_password_once(client, inbox, settings):
    settings.PUBLIC_URL = "https://study.example.org"
    assert reverse("password-reset") in client.get(reverse("sign-in")).text
    ask_for_reset(client, "judge-1@example.org")
    (mail,) = inbox
    assert mail["To"] == "judge-1@example.org"
    link = re.search(r"https://study\.example\.org(/\S+)", mail.get_content())[1]
    client.post(client.get(link)["Location"], {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert "new_password1" not in Client().get(link, follow=True).text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, inbox):
    assert "is on its way" in ask_for_reset(client, "stranger@example.org").text
    assert inbox == []


def test_a_mailbox_cannot_be_flooded(client, inbox, monkeypatch):
    monkeypatch.setattr("studyapp.operations.limits.WINDOW_SECONDS", 10**9)
    assert [ask_for_reset(client, "judge-1@example.org").status_code for _ in range(6)] == [200] * 5 + [429]
    assert len(inbox) == 5
