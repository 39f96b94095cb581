"""Turn the addresses of the database, the queue, the mail server and the identity provider into settings."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from studyapp.settings import environment

_POSTGRESQL = ("postgresql", "postgres")
#: Either end gives a connection up after 25 s of silence from the other's machine.
KEEPALIVES = {
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}


def database(data_folder: Path) -> dict[str, Any]:
    address = environment.url("DATABASE_URL", *_POSTGRESQL, "sqlite")
    if address is None:
        return _sqlite(data_folder / "keyjury.sqlite3")
    parsed = dict(dj_database_url.parse(environment.text("DATABASE_URL"), conn_max_age=None))
    if address.scheme == "sqlite":
        return _sqlite(Path(str(parsed["NAME"])))
    environment.require_extra("DATABASE_URL", "psycopg", "postgres")
    options: Any = parsed.get("OPTIONS", {})
    defaults = {"connect_timeout": 10, "application_name": "keyjury", **KEEPALIVES}
    return {**parsed, "CONN_HEALTH_CHECKS": True, "OPTIONS": {**defaults, **options}}


def _sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later writes fails at once when another has written meanwhile.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A commit is on the disk before it is acknowledged, and deleted text is overwritten.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
        },
    }


def queue_url() -> str:
    """Return where workers get their tasks; empty means a file in the data folder."""
    address = environment.url("KEYJURY_QUEUE_URL", "redis", "rediss", *_POSTGRESQL)
    if address is None:
        fallback = environment.text("DATABASE_URL")
        return fallback if fallback.startswith(_POSTGRESQL) else ""
    if address.scheme in _POSTGRESQL:
        environment.require_extra("KEYJURY_QUEUE_URL", "psycopg", "postgres")
    else:
        environment.require_extra("KEYJURY_QUEUE_URL", "redis", "redis")
    return environment.text("KEYJURY_QUEUE_URL")


def mail() -> dict[str, Any]:
    """Return Django's mail settings; without a mail server nothing is sent."""
    address = environment.url("KEYJURY_MAIL_URL", "smtp+tls", "smtps", "smtp")
    if address is None:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": address.hostname,
        "EMAIL_PORT": address.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[address.scheme],
        "EMAIL_HOST_USER": unquote(address.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(address.password or ""),
        "EMAIL_USE_TLS": address.scheme == "smtp+tls",
        "EMAIL_USE_SSL": address.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
    }


def identity_provider() -> dict[str, str]:
    """Return the OpenID Connect provider's details, or nothing where sign-in is by password alone."""
    address = environment.url("KEYJURY_OIDC_ISSUER", "https", "http")
    if address is None:
        return {}
    environment.require_extra("KEYJURY_OIDC_ISSUER", "authlib", "oidc")
    if not environment.text("KEYJURY_OIDC_CLIENT_ID"):
        raise ImproperlyConfigured(
            "KEYJURY_OIDC_ISSUER is set, but KEYJURY_OIDC_CLIENT_ID is not. "
            "Register this site with the provider, and set the id and secret that it gives you."
        )
    return {
        "issuer": environment.text("KEYJURY_OIDC_ISSUER").rstrip("/"),
        "client_id": environment.text("KEYJURY_OIDC_CLIENT_ID"),
        "client_secret": environment.text("KEYJURY_OIDC_CLIENT_SECRET"),
        "name": environment.text("KEYJURY_OIDC_NAME", address.hostname or ""),
        "scope": environment.text("KEYJURY_OIDC_SCOPE", "openid"),
    }
