"""`keyjury serve` as an operator meets it."""

import http.client
import re
import signal
import socket

import httpx
import psutil
import pytest

from tests.installation import MANAGE, Installation, free_port, wait_for
from tests.remote_judge import RemoteJudge, paper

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


def test_half_a_request_is_not_taken_for_the_whole(public_site):
    with socket.create_connection(("127.0.0.1", public_site.port)) as connection:
        connection.sendall(
            b"POST /healthz HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\ntext=Half"
        )
        connection.shutdown(socket.SHUT_WR)
        assert b"This request broke off" in connection.makefile("rb").read()


def test_a_request_in_chunks_is_read_up_to_the_limit(proxy):
    def join(*chunks):
        headers = {"Content-Type": "application/json"}
        return proxy.post("/api/v1/studies/main/join/", content=iter(chunks), headers=headers).status_code

    assert join(b'{"consent"', b": true}") == 201
    assert join(b" " * 2**20, b" ") == 413


def test_connections_that_say_nothing_keep_nobody_waiting(public_site, proxy):
    silent = [socket.create_connection(("127.0.0.1", public_site.port)) for _ in range(200)]
    assert proxy.get("/healthz").status_code == 200
    if psutil.LINUX:
        assert sum(len(each.net_connections()) for each in public_site.web_processes) < 50
    for connection in silent:
        connection.close()


@pytest.mark.skipif(not psutil.LINUX, reason="elsewhere there is one process")
def test_the_web_processes_are_as_many_as_asked_and_end_with_their_terminal(tmp_path):
    with Installation(tmp_path, KEYJURY_WEB_PROCESSES="3") as site:
        site.start("--no-worker", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
        processes = wait_for(lambda: len(site.web_processes) == 3 and site.web_processes)
        site.server.send_signal(signal.SIGHUP)
        wait_for(lambda: all(map(has_ended, processes)))
        assert site.server.wait() == -signal.SIGHUP


AS_OUTSIDE_LINUX = """
from django.core.management import call_command
from studyapp.operations import server
server.run_gunicorn = server.run_waitress
call_command("serve", "--no-worker", port={port})
"""


@pytest.mark.parametrize("server", ["gunicorn", "waitress"])
def test_other_servers_answer_and_keep_the_limit(tmp_path, server):
    with Installation(tmp_path, KEYJURY_MAX_REQUEST_MEGABYTES="1") as site:
        if server == "gunicorn":
            address = f"127.0.0.1:{site.port}"
            site.start_program("-m", "gunicorn", "studyapp.wsgi", "--bind", address, "--no-control-socket")
        else:
            site.start_program(MANAGE, "shell", "--command", AS_OUTSIDE_LINUX.format(port=site.port))
        judge = RemoteJudge(site.url)
        assert judge.document(judge.upload(paper()))["status"] == "queued"
        assert judge.api.get(f"{site.url}/static/css/site.css").headers["Server"] == server
        refused = judge.api.post("studies/main/documents/", content=b" " * (2**20 + 1))
        assert (refused.status_code, "limit of 1 MB" in refused.text) == (413, True)
