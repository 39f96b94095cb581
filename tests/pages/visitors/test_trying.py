"""The Try page."""

import lxml.html
import pytest
from django.test import Client

from studyapp.jobs.attempt import InProcess
from studyapp.jobs.counters import Counter
from studyapp.models import Role, Study
from tests.forms import form_on
from tests.pages.writes.world import stored
from tests.studies import SHORT_TEXT, client_of, make_participant, make_study

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_child_process(monkeypatch):
    monkeypatch.setattr("studyapp.jobs.counters.extracting", Counter(InProcess, places=1))


@pytest.fixture
def researcher():
    return make_participant(make_study(), Role.RESEARCHER)


def offered(client):
    return set(lxml.html.fromstring(client.get("/try/").text).xpath("//input[@name='models']/@value"))


def test_lists_stand_side_by_side_and_nothing_is_stored(researcher):
    form, before = form_on(client_of(researcher), "/try/"), stored()
    page = lxml.html.fromstring(
        form.send(text=f"{SHORT_TEXT} Here 1 < 2 & <so> on.", models=["firstphrases", "tfidf"]).text
    )
    assert page.xpath("//div[@class='lists']//h2/text()") == ["firstphrases", "tfidf"]
    assert (
        page.xpath("//div[@class='lists']//a/text()")[0].lower()
        == page.xpath("//mark/text()")[0].lower()
        == "tidal turbines"
    )
    assert "1 < 2 & <so>" in page.xpath("//article")[0].text_content()
    assert stored() == before


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({}, "Choose a file or paste a text"),
        ({"file": ("a.pdf", b"%PDF-1.4 cut short")}, "PDF"),
        ({"text": SHORT_TEXT, "models": "http,url=http://127.0.0.1:1/"}, "not on offer"),
        ({"text": SHORT_TEXT, "models": None}, "Choose an extractor"),
    ],
)
def test_what_cannot_be_tried_says_why(researcher, sent, cause):
    page = lxml.html.fromstring(form_on(client_of(researcher), "/try/").send(**sent).text)
    assert cause in " ".join(page.xpath("//*[contains(@class, 'error')]//text()"))


def test_whoever_could_judge_a_comparison_cannot_try_its_extractors(settings, researcher):
    settings.PUBLIC_TRY = True
    blind = {"tfidf", "textrank"}
    study = make_study("blind", sorted(blind))
    assert blind <= offered(client_of(researcher))
    study.participants.create(user=researcher.user)
    for client in (Client(), client_of(make_participant(study)), client_of(researcher)):
        assert "mprank" in offered(client) and not blind & offered(client)
    assert "not on offer" in form_on(Client(), "/try/").send(text=SHORT_TEXT, models="tfidf").text
    assert blind <= offered(client_of(make_participant(study, Role.ADMIN)))
    Study.objects.update(is_open=False)
    assert blind <= offered(Client())
