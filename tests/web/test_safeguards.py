"""Headers, compression, logs and error answers, which every route gets."""

import errno
import gzip
import io
import logging

import pytest
from django.db import DataError, OperationalError
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from extractor.isolation import Sandbox
from studyapp import urls
from studyapp.core.logs import DiscreetFormatter
from studyapp.urls import handler400, handler403, handler404, handler500  # noqa: F401
from studyapp.web.safeguards import shows_charts

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]

SENTENCE = "An unpublished" + " finding"
FAULTS = {
    "bug": ValueError(SENTENCE),
    "database": OperationalError("database or disk is full"),
    "value": DataError("text fields cannot contain NUL (0x00) bytes"),
    "disk": OSError(errno.ENOSPC, "No space left on device"),
}


def fail(request, kind, token=""):
    raise FAULTS[kind]


def fail_in_sandbox(request):
    with Sandbox() as sandbox:
        sandbox.call(int, SENTENCE)


def echo(request):
    return HttpResponse(request.POST.get("text", "word " * 1000))


urlpatterns = [
    path("fail/<kind>/<token>/", fail),
    path("api/fail/<kind>/", fail),
    path("sandbox/", fail_in_sandbox),
    path("echo/", echo),
    path("chart/", shows_charts(echo)),
    *urls.urlpatterns,
]


@pytest.fixture
def client():
    return Client(raise_request_exception=False)


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, logger="studyapp")
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter())
    logging.getLogger().addHandler(handler)
    yield handler.stream
    logging.getLogger().removeHandler(handler)


@pytest.mark.parametrize("address", ["/echo/", "/nowhere/", "/fail/bug/x/", "/static/icon.svg", "/healthz"])
def test_every_answer_forbids_inline_and_foreign_content(client, address):
    headers = client.get(address).headers
    policy = headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert "unsafe" not in policy
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_chart_pages_gain_style_attributes_and_images_alone(client):
    strict, charts = (
        set(client.get(page)["Content-Security-Policy"].split("; ")) for page in ("/echo/", "/chart/")
    )
    assert charts - strict == {"style-src-attr 'unsafe-inline'", "img-src 'self' data: blob:"}


@pytest.mark.parametrize("address", ["/echo/", "/static/css/site.css"])
def test_text_is_compressed_for_clients_that_ask(client, address):
    plain, packed = client.get(address), client.get(address, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.content) == (whole := plain.getvalue())
    assert int(packed["Content-Length"]) == len(packed.content) < len(whole) / 2


def test_static_files_are_cached_and_pages_are_not(client):
    version = client.get("/static/css/site.css", headers={"Accept-Encoding": "gzip"})["ETag"]
    assert client.get("/static/css/site.css", headers={"If-None-Match": version}).status_code == 304
    assert "no-store" in client.get("/echo/")["Cache-Control"]


def test_a_fault_is_logged_under_the_id_on_its_page_without_text_or_token(client, log):
    answer = client.get("/fail/bug/secret-token/?search=private")
    reference = answer["X-Request-ID"]
    assert answer.status_code == 500
    assert reference in answer.text
    assert f"ERROR [{reference}] GET /fail/<kind>/<token>/ 500" in log.getvalue()
    assert "ValueError" in log.getvalue()
    assert not any(word in log.getvalue() + answer.text for word in (SENTENCE, "secret-token", "private"))


def test_a_fault_in_the_sandbox_is_logged_with_its_place_and_without_its_text(client, log):
    client.get("/sandbox/")
    assert "in _answer" in log.getvalue()
    assert SENTENCE not in log.getvalue()


@pytest.mark.parametrize(("offered", "kept"), [("proxy-1234-abcd", True), ("x] forged line", False)])
def test_a_proxys_request_id_is_kept_if_it_is_plain(client, offered, kept):
    assert (client.get("/healthz", headers={"X-Request-ID": offered})["X-Request-ID"] == offered) is kept


@pytest.mark.parametrize("kind", ["database", "disk"])
def test_a_failed_write_asks_the_client_to_try_again(client, kind):
    answer = client.get(f"/api/fail/{kind}/")
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "not completed" in answer.json()["detail"]


@pytest.mark.parametrize(
    ("address", "status"), [("/api/v1/nowhere/", 404), ("/api/fail/bug/", 500), ("/api/fail/value/", 400)]
)
def test_errors_under_the_api_are_json(client, address, status):
    answer = client.get(address)
    assert (answer.status_code, list(answer.json())) == (status, ["detail"])


def test_a_form_without_its_token_is_explained():
    answer = Client(enforce_csrf_checks=True).post("/echo/")
    assert answer.status_code == 403
    assert "This form has expired" in answer.text


def test_an_unknown_host_is_told_the_setting(client):
    answer = client.get("/echo/", headers={"Host": "study.example.org"})
    assert answer.status_code == 400
    assert "KEYJURY_PUBLIC_URL" in answer.text


def test_an_oversized_form_is_refused_with_advice(client, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100
    answer = client.post("/echo/", {"text": "word " * 100})
    assert answer.status_code == 413
    assert "as files" in answer.text
