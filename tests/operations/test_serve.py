"""`keyjury serve` as an operator meets it."""

import http.client
import re
import socket

import httpx
import psutil
import pytest

from tests.installation import Installation, free_port, wait_for

pytestmark = pytest.mark.installation

PUBLIC = "https://study.example.org"


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_first_start_is_private_and_leaves_no_process_behind(tmp_path, ending):
    with Installation(tmp_path).serving() as site:
        server = psutil.Process(site.server.pid)
        assert {each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"} == {
            "127.0.0.1"
        }
        assert "new_password1" in httpx.get(site.admin_link, follow_redirects=True, trust_env=False).text
        wait_for(lambda: any(child.children() for child in server.children()))  # the worker's sandbox
        family = server.children(recursive=True)
        getattr(site.server, ending)()
        wait_for(lambda: all(map(has_ended, family)))
        if ending == "terminate":
            assert site.server.wait() == 0
        assert "Traceback" not in site.log


def test_a_port_in_use_is_explained(keyjury):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        refused = keyjury("serve", "--port", port)
    assert refused.returncode == 1
    assert (
        refused.stderr
        == f"keyjury: Port {port} is in use. Stop the program that has it, or choose another with --port.\n"
    )


def test_a_database_that_is_away_is_explained(keyjury):
    refused = keyjury(
        "serve", "--port", 0, DATABASE_URL=f"postgresql://keyjury:hunter2@127.0.0.1:{free_port()}/keyjury"
    )
    assert refused.returncode == 1
    assert re.fullmatch(r"keyjury: The database cannot be used: .*\n", refused.stderr)
    assert "hunter2" not in refused.stderr


@pytest.fixture(scope="module")
def public_site(tmp_path_factory):
    variables = {"KEYJURY_PUBLIC_URL": PUBLIC, "KEYJURY_MAX_REQUEST_MEGABYTES": "1"}
    with Installation(tmp_path_factory.mktemp("public"), **variables).serving("--no-worker") as site:
        yield site


@pytest.fixture
def proxy(public_site):
    headers = {"Host": "study.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}
    return httpx.Client(base_url=public_site.url, headers=headers, trust_env=False, timeout=60)


def test_behind_a_proxy_links_and_cookies_are_for_https_only(public_site, proxy):
    assert public_site.admin_link.startswith(f"{PUBLIC}/")
    answer = proxy.get(public_site.admin_link.removeprefix(PUBLIC))
    assert "Secure" in answer.headers["Set-Cookie"]
    assert "max-age=31536000" in answer.headers["Strict-Transport-Security"]
    assert httpx.get(public_site.url, trust_env=False).headers["Location"] == f"{PUBLIC}/"


def test_requests_are_logged_without_the_links_token(public_site, proxy):
    answer = proxy.get(public_site.admin_link.removeprefix(PUBLIC))
    assert f"INFO [{answer.headers['X-Request-ID']}] GET /" in public_site.log
    assert public_site.log.count(public_site.admin_link.split("/")[-2]) == 1


def test_limits_count_the_address_that_the_proxy_saw(proxy):
    def ask(forwarded):
        headers = {"X-Forwarded-For": forwarded, "Origin": PUBLIC, "Cookie": f"csrftoken={'a' * 32}"}
        form = {"username": "", "csrfmiddlewaretoken": "a" * 32}
        return proxy.post("/sign-in/", data=form, headers=headers).status_code

    # The first entry is the visitor's own claim. 41 tries hold 21 in one window, wherever it ends.
    assert 429 in {ask(f"198.51.100.{claim}, 192.0.2.1") for claim in range(41)}
    assert ask("192.0.2.2") == 200


def test_an_oversized_upload_is_refused_before_it_is_read(public_site):
    connection = http.client.HTTPConnection("127.0.0.1", public_site.port, timeout=60)
    connection.request("POST", "/api/v1/studies/main/documents/", headers={"Content-Length": str(10**10)})
    answer = connection.getresponse()
    assert answer.status == 413
    assert "limit of 1 MB" in answer.read().decode()
