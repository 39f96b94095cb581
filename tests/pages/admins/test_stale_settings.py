"""The settings form applies its sender's own changes, and says what it could not apply."""

import pytest

from studyapp.models import Study
from studyapp.studies.background import record_answers, respellings, unasked
from studyapp.studies.terms import current_terms
from tests.forms import form_on
from tests.shared_documents import review_next, shared_study
from tests.studies import make_participant, make_study

pytestmark = pytest.mark.django_db
SETTINGS = "/studies/trial/settings/"
MINE = ("mine.jsonl", b'{"id": "doc-0", "predictions": ["tides"]}')


def test_an_older_tab_keeps_the_extractor_and_the_consent_that_another_admin_saved(admin_client):
    make_study()
    older = form_on(admin_client, SETTINGS)
    form_on(admin_client, SETTINGS).send(consent_text="Theirs.", chosen=["mprank", "textrank"])
    older.send(title="Mine")
    study = Study.objects.get()
    assert (study.title, [config.name for config in study.extractors.all()]) == (
        "Mine",
        ["mprank", "textrank"],
    )
    assert (study.terms_version, current_terms(study).consent_text[:7]) == (2, "Theirs.")


def test_a_setting_that_both_changed_is_shown_both_ways_and_not_saved(admin_client):
    make_study()
    older = form_on(admin_client, SETTINGS)
    form_on(admin_client, SETTINGS).send(title="Theirs")
    page = older.send(title="Mine").text
    assert "Somebody else has saved “Theirs”" in page
    assert 'value="Mine"' in page
    assert Study.objects.get().title == "Theirs"


def test_a_form_from_before_the_first_verdict_names_what_came_too_late(admin_client):
    study = shared_study()
    older = form_on(admin_client, SETTINGS)
    review_next(make_participant(study))
    page = older.send(title="Mine", top_n=3, predictions=MINE).text
    assert "Not applied: “mine.jsonl” and “N, for the top N” (3)" in page
    assert "The study is saved" not in page
    assert Study.objects.values_list("title", "top_n").get() == ("Mine", 10)


def test_a_refused_form_says_that_its_file_must_be_attached_again(admin_client):
    page = form_on(admin_client, "/studies/new/").send(predictions=MINE).text
    assert "“mine.jsonl”" in page
    assert not Study.objects.exists()


def test_answers_follow_a_corrected_spelling_and_a_new_question_is_asked(admin_client):
    judge = make_participant(make_study(questions=[{"text": "Your feild?", "choices": ["lwa", "art"]}]))
    record_answers(judge, {"Your feild?": "lwa"})
    form_on(admin_client, SETTINGS).send(questions="Your field? | law | art\nThis \\| that?")
    judge.refresh_from_db()
    assert judge.background == {"Your field?": "law"}
    assert unasked(judge) == [{"text": "This | that?", "choices": []}]


@pytest.mark.parametrize(
    ("old", "new"), [("male", "female"), ("1-5 years", "1-6 years"), ("Your age?", "Your field?")]
)
def test_another_meaning_is_no_respelling(old, new):
    assert respellings([old], [new]) == {}
