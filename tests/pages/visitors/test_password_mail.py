"""Password reset by mail, against a mail server on loopback."""

import contextlib
import email
import email.policy
import re
import ssl

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from studyapp.settings import services
from tests.installation import free_port

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "a long and novel password"


@pytest.fixture
def mail_server(settings, monkeypatch):
    """Start one, point the site at it, and return the list of what it receives."""
    User.objects.create_user("judge-1", "judge-1@example.org", "forgotten")
    received = []

    class Keeper:
        async def handle_DATA(self, server, session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    def start(prefix, **options):
        server = Controller(Keeper(), hostname="127.0.0.1", port=free_port(), ready_timeout=60, **options)
        server.start()
        stack.callback(server.stop)
        monkeypatch.setenv("KEYJURY_MAIL_URL", f"{prefix}127.0.0.1:{server.port}")
        for name, value in {**services.mail(), "MAIL_ENABLED": True}.items():
            setattr(settings, name, value)
        return received

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def inbox(mail_server):
    return mail_server("smtp://")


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
    monkeypatch.setattr("studyapp.web.rate_limits.WINDOW_SECONDS", 10**9)
    assert [ask_for_reset(client, "judge-1@example.org").status_code for _ in range(6)] == [200] * 5 + [429]
    assert len(inbox) == 5


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize(("scheme", "option"), [("smtp+tls", "tls_context"), ("smtps", "ssl_context")])
def test_the_password_and_the_mail_go_only_to_a_trusted_server(
    client, mail_server, monkeypatch, tmp_path, scheme, option, trusted
):
    authority, context, logins = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))

    def note_login(server, session, envelope, mechanism, login):
        logins.append((login.login, login.password))
        return AuthResult(success=True)

    options = {option: context, "authenticator": note_login, "auth_require_tls": scheme == "smtp+tls"}
    inbox = mail_server(f"{scheme}://lab:p%40ss@", **options)
    ask_for_reset(client, "judge-1@example.org")
    assert (logins, len(inbox)) == (([(b"lab", b"p@ss")], 1) if trusted else ([], 0))
