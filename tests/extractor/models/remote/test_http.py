import socket
import time
import traceback
from email.utils import formatdate

import pytest

from extractor.errors import ModelError
from extractor.models.http import HttpService
from extractor.models.remote import client
from tests.extractor.models.neural.task import untagged
from tests.extractor.models.remote.service import Reply

DOCUMENT = untagged("Graphs rank words.", "On graphs")
GOOD = Reply(["graphs"])
KEY = "made-up/key-0123456789"


def rank(service, **parameters):
    return HttpService(service.url, **parameters).rank(DOCUMENT)


def test_sends_the_text_and_key_and_reads_the_json_of_keyjury_extract(service, monkeypatch):
    monkeypatch.setenv("KEYJURY_HTTP_API_KEY", KEY)
    phrases = [{"rank": 1, "phrase": "graphs", "score": 0.7}, {"rank": 2, "phrase": "words", "score": 0}]
    service.answers(Reply({"file": "", "model": "mprank", "words": 5, "phrases": phrases}))
    assert rank(service, model="mprank") == [("graphs", 0.7), ("words", 0.0)]
    body = {"text": "On graphs\n\nGraphs rank words.", "title": "On graphs", "model": "mprank"}
    assert service.requests == [("/v1", f"Token {KEY}", body)]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (["a b", "c"], [("a b", 1), ("c", 0.5)]),
        ({"predictions": ["a b", "c"]}, [("a b", 1), ("c", 0.5)]),
        ([["a b", 0.1], ["c", 0.4]], [("a b", 0.1), ("c", 0.4)]),
        ([["a b", float("nan")], ["c", 10**400]], [("a b", 1), ("c", 0.5)]),
        ([" a\n b\0\ud800", "A B", "", "--", "x" * 201, "c"], [("a b", 1), ("c", 0.5)]),
        ([], []),
    ],
)
def test_keeps_the_order_of_any_usual_list_and_cleans_it(service, reply, expected):
    service.answers(Reply(reply))
    assert rank(service) == expected


def test_a_busy_or_broken_service_is_tried_again_after_growing_pauses(service, waits):
    service.answers(Reply(status=503), Reply("<html>"), Reply(status=429), GOOD)
    assert rank(service) == [("graphs", 1)]
    assert waits == [0.5, 1, 2]


def test_waits_as_long_as_the_service_asks(service, waits):
    asked = ["7", formatdate(time.time() + 55, usegmt=True), "soon"]
    service.answers(*(Reply(status=429, headers=[("Retry-After", value)]) for value in asked), GOOD)
    rank(service)
    assert waits == [7, pytest.approx(40, abs=15), 2]


def test_a_wait_of_an_hour_is_reported_not_taken(service, waits):
    service.answers(Reply(status=429, headers=[("Retry-After", "3600")]))
    with pytest.raises(ModelError, match=r"429 Too Many Requests.*Try again in 3600 seconds"):
        rank(service)
    assert waits == []


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("out of memory", 500), r"500 Internal Server Error \(out of memory\)"),
        (Reply("<html>"), "not JSON"),
        (Reply("[" * 100_000), "not JSON"),
        (Reply({"result": 1}), "no list of phrases"),
        (Reply([1, 2]), "not a phrase"),
        (Reply(["x" * 300_000]), "over 0 MB"),
    ],
)
def test_a_lasting_failure_is_reported_with_its_cause(service, monkeypatch, reply, cause):
    monkeypatch.setattr(client, "LARGEST_REPLY", 200_000)
    service.answers(reply)
    with pytest.raises(ModelError, match=cause + ".*gave up after 3 tries"):
        rank(service, retries=2)
    assert len(service.requests) == 3


@pytest.mark.parametrize("pause", [60, 0.02], ids=["silent", "trickling"])
def test_a_slow_service_times_out(service, pause):
    service.answers(Reply(["graphs"] * 1000, pause=pause))
    with pytest.raises(ModelError, match=r"did not answer within 0\.2 seconds; gave up after 2 tries"):
        rank(service, timeout=0.2, retries=1)


def test_a_service_that_is_not_running_is_reported():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match=r"could not be reached.*is running"):
            HttpService(f"http://127.0.0.1:{reserved.getsockname()[1]}/").rank(DOCUMENT)


@pytest.mark.parametrize(
    ("status", "remedy"), [(401, "KEYJURY_HTTP_API_KEY"), (404, "url"), (307, "Redirect")]
)
def test_a_refusal_or_redirect_is_not_tried_again(service, status, remedy):
    service.answers(Reply(status=status, headers=[("Location", "/elsewhere")]))
    with pytest.raises(ModelError, match=remedy):
        rank(service)
    assert len(service.requests) == 1


@pytest.mark.parametrize("status", [200, 400, 401, 500])
def test_a_key_that_the_service_echoes_is_in_no_error_or_log(service, monkeypatch, caplog, status):
    monkeypatch.setenv("KEYJURY_HTTP_API_KEY", KEY)
    caplog.set_level("DEBUG")
    service.answers(Reply(f"You sent {KEY}", status))
    with pytest.raises(ModelError) as refusal:
        rank(service)
    assert KEY not in "".join(traceback.format_exception(refusal.value)) + caplog.text


def test_a_key_that_is_tied_to_a_server_goes_to_no_other(service, monkeypatch):
    monkeypatch.setenv("KEYJURY_HTTP_API_KEY", KEY)
    service.answers(GOOD)
    for home in (service.url + "/other/path", service.url.replace("http:", "https:")):
        monkeypatch.setenv("KEYJURY_HTTP_URL", home)
        rank(service)
    assert [request.authorization for request in service.requests] == [f"Token {KEY}", None]


def test_secrets_are_refused_as_parameters_without_being_repeated(service, monkeypatch):
    for parameters in (
        {"url": service.url.replace("//", "//me:hunter2@")},
        {"url": service.url + "?api_key=hunter2"},
        {"url": service.url, "key_variable": "hunter2"},
        {"url": service.url, "key_variable": "KEYJURY_SECRET_KEY"},
    ):
        with pytest.raises(ModelError, match="_API_KEY") as refusal:
            HttpService(**parameters)
        assert "hunter2" not in str(refusal.value)
    monkeypatch.setenv("KEYJURY_HTTP_API_KEY", "hunter2\nhunter2")
    with pytest.raises(ModelError, match="KEYJURY_HTTP_API_KEY holds spaces"):
        rank(service)
    assert service.requests == []


@pytest.mark.parametrize("url", ["service", "file:service", "http://", "http://["])
def test_what_is_not_a_web_address_is_refused(url):
    with pytest.raises(ModelError, match="not a web address"):
        HttpService(url)


def test_there_is_no_default_address():
    with pytest.raises(ModelError, match="KEYJURY_HTTP_URL"):
        HttpService()
