"""OpenID Connect, against a provider on loopback."""

import threading
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from studyapp.settings import services
from tests.installation import free_port
from tests.pages.visitors.identity_provider import CLIENT_ID, CLIENT_SECRET, OTHER_KEY, Provider

pytestmark = pytest.mark.django_db

ORCID = "0000-0000-0000-0001"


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


@pytest.mark.parametrize("methods", ["pwd", "mfa", ["pwd", "otp"]])
def test_authentication_methods_may_be_one_string_as_from_orcids_member_api(provider, methods):
    user = sign_in(provider, sub=ORCID, amr=methods, given_name="Josiah", family_name="Carberry")
    assert user.username == ORCID


def test_a_provider_without_the_profile_scope_is_not_asked_for_it(provider, settings):
    settings.OIDC = {**settings.OIDC, "scope": "openid profile"}
    assert sign_in(provider, sub=ORCID).username == ORCID


def test_a_provider_with_profiles_can_name_the_account(client, provider, settings):
    provider.scopes = ["openid", "profile"]
    settings.OIDC = {**settings.OIDC, "scope": "openid profile"}
    assert parse_qs(urlsplit(start(client)).query)["scope"] == ["openid profile"]
    assert sign_in(provider, sub="248289761001", preferred_username="j.doe").username == "j.doe"


def test_a_name_at_the_provider_gives_no_claim_to_an_account_here(provider):
    admin = User.objects.create_superuser("admin", email="admin@example.org")
    user = sign_in(provider, sub=ORCID, preferred_username="admin", email=admin.email)
    assert user.is_authenticated
    assert user != admin


@pytest.mark.parametrize(
    "flaw", [{"iss": "https://other.example"}, {"aud": "other"}, {"nonce": "old"}, {"exp": 1}, {"amr": 1}]
)
def test_a_token_that_was_not_made_for_this_sign_in_is_refused(provider, flaw):
    assert sign_in(provider, sub=ORCID, **{"amr": "pwd", **flaw}).is_anonymous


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
