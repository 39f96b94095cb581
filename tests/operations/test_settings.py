import json
import os
import re
import stat
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from studyapp.settings import environment, services

ROOT = Path(__file__).resolve().parents[2]


def test_the_secret_is_made_once_for_each_folder_and_is_private(tmp_path):
    folders = [tmp_path / "one", tmp_path / "two"]
    for folder in folders:
        folder.mkdir()
    first, second, first_again = (environment.secret_key(folder) for folder in [*folders, folders[0]])
    assert first == first_again != second
    assert len(first) >= 50
    if os.name == "posix":
        assert stat.S_IMODE((folders[0] / "secret_key").stat().st_mode) == 0o600


def test_the_deployment_check_is_clean_behind_https(keyjury):
    checked = keyjury("check", "--deploy", KEYJURY_PUBLIC_URL="https://study.example.org")
    assert (checked.stdout.strip(), checked.stderr) == ("System check identified no issues (0 silenced).", "")


def test_debugging_is_off_and_only_this_machine_is_answered_by_default(keyjury):
    code = "from django.conf import settings as s; import json; print(json.dumps([s.DEBUG, s.ALLOWED_HOSTS]))"
    debug, hosts = json.loads(keyjury("shell", "--no-imports", "--command", code).stdout)
    assert (debug, set(hosts)) == (False, {"localhost", "127.0.0.1", "[::1]"})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/keyjury"),
        ("DATABASE_URL", "postgresql://user:hunter2@127.0.0.1:port/keyjury"),
        ("KEYJURY_PUBLIC_URL", "study.example.org"),
        ("KEYJURY_WORKER_SLOTS", "many"),
        ("KEYJURY_RATE_LIMITS", "sometimes"),
        ("KEYJURY_OIDC_ISSUER", "https://id.example.org"),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not(keyjury, name, value):
    refused = keyjury("serve", **{name: value})
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"keyjury: {name} is ")
    assert "hunter2" not in refused.stderr


def test_a_mail_address_gives_host_port_account_and_encryption(monkeypatch):
    monkeypatch.setenv("KEYJURY_MAIL_URL", "smtp+tls://lab%40example.org:p%2Fw@mail.example.org")
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    expected = ["mail.example.org", 587, "lab@example.org", "p/w", True, False]
    assert [services.mail()[f"EMAIL_{name}"] for name in names] == expected


def test_a_missing_driver_names_its_extra():
    with pytest.raises(ImproperlyConfigured, match=r"the extra \[redis\]"):
        environment.require_extra("KEYJURY_QUEUE_URL", "a_driver_that_is_missing", "redis")


def test_every_variable_is_on_the_settings_page():
    sources = [
        path for package in ("studyapp", "analysis", "extractor") for path in (ROOT / package).rglob("*.py")
    ]
    variables = re.findall(
        r'"(KEYJURY_[A-Z_]+|DATABASE_URL)"', "".join(p.read_text("utf-8") for p in sources)
    )
    page = (ROOT / "docs" / "settings.md").read_text("utf-8")
    assert set(re.findall(r"`(KEYJURY_[A-Z_]+|DATABASE_URL)`", page)) == set(variables)
