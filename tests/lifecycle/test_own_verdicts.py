"""A study's own verdicts, from its settings to a judge."""

import pytest

from studyapp.lifecycle.protocol_file import create_from_toml, to_toml
from studyapp.models import Role
from studyapp.reviews.allocation import next_review
from studyapp.reviews.practice import answer, exercises_of, practice_review
from tests.forms import form_on
from tests.jobs.pending import run_pending
from tests.lifecycle.steps import numbers_of, reimported
from tests.shared_documents import review_next, shared_study
from tests.studies import client_of, make_participant, make_user

pytestmark = pytest.mark.django_db
TYPED = "Good | Accept\r\n\r\nRight idea, wrong form | reject | Needs <b>rewording</b> | form\r\n"
TYPED += "Can’t tell | neither"


@pytest.fixture
def study():
    return shared_study(practice=True)


def save(study, **changes):
    page = form_on(client_of(make_participant(study, Role.ADMIN)), "/studies/trial/settings/").send(**changes)
    run_pending()
    study.refresh_from_db()
    return page.text


def test_typed_verdicts_reach_the_page_the_api_the_protocol_and_the_export(study, tmp_path):
    save(study, verdicts=TYPED)
    assert study.scale.keys == ("good", "form", "cant_tell")
    judge = make_participant(study)
    client, review = client_of(judge), next_review(judge)
    page = client.get(f"/documents/{review.document_id}/").text
    assert (
        'aria-keyshortcuts="3 t"' in page and "Needs &lt;b&gt;rewording" in page and "Too general" not in page
    )
    assert client.get("/api/v1/studies/trial/").json()["verdicts"] == study.verdicts
    address = f"/api/v1/phrases/{review.items.first().public_id}/judgment/"
    refused = client.put(address, {"verdict": "accept"}, content_type="application/json")
    assert refused.status_code == 400 and "good, form, cant_tell" in refused.json()["verdict"][0]
    review_next(judge, verdict="form")
    assert numbers_of(study)["reasons"] == {"form": 12}
    assert numbers_of(reimported(study, tmp_path / "study.zip")) == numbers_of(study)
    assert (
        create_from_toml(to_toml(study).encode(), make_user(is_superuser=True), "again").verdicts
        == study.verdicts
    )


def test_practice_starts_anew_and_takes_any_verdict_on_the_right_side(study):
    judge = make_participant(study)
    answer(review := practice_review(judge), {each.field: "nonsense" for each in exercises_of(review)})
    save(study, verdicts=TYPED)
    answer(review := practice_review(judge), {each.field: "form" for each in exercises_of(review)})
    assert [each.is_right for each in exercises_of(review)] == [False, True, True, True, False]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Good | accept", "one that rejects"),
        ("Good | yes", "Verdict 1: give its label"),
        ("Good | accept\ngood | reject", "two verdicts have the label"),
        ("Good | accept | | a b\nBad | reject", "The key of verdict 1"),
        ("\n".join(f"{number} | accept" for number in range(10)), "at most 9"),
    ],
)
def test_faulty_verdicts_are_refused_with_their_cause(study, typed, cause):
    assert cause in save(study, verdicts=typed) and len(study.verdicts) == 4


def test_the_first_verdict_freezes_the_verdicts_and_the_primary_measure(study):
    save(study, primary_measure="recall")
    review_next(make_participant(study))
    assert "Not applied" in save(study, verdicts=TYPED, primary_measure="ndcg", list_policy="all")
    assert (len(study.verdicts), numbers_of(study)["primary_measure"]) == (4, "recall")
