import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from studyapp.core.refusals import NotAllowed
from studyapp.lifecycle.withdrawal import withdraw
from studyapp.models import Assignment, Judgment
from studyapp.reviews.allocation import next_review
from studyapp.reviews.judging import Save, record_judgment
from studyapp.studies.exclusions import exclude
from tests.jobs.pending import run_pending
from tests.shared_documents import PHRASES, leave_untouched, review_next, share, shared_study
from tests.studies import client_of, judge_all, make_participant, make_study, make_user

pytestmark = pytest.mark.django_db


def judges_by_document():
    return sorted(Counter(Assignment.objects.values_list("document", flat=True)).values())


def test_no_document_gets_a_second_judge_before_all_have_one():
    study = shared_study(documents=4, judges_per_document=3)
    for _ in range(6):
        next_review(make_participant(study))
    assert judges_by_document() == [1, 1, 2, 2]


def test_every_document_ends_with_its_number_of_different_judges():
    study = shared_study(documents=3, judges_per_document=2)
    for judge in [make_participant(study) for _ in range(3)]:
        while review := next_review(judge):
            judge_all(review)
    assert judges_by_document() == [2, 2, 2]


def test_a_judge_has_one_document_in_hand_and_stops_at_the_limit():
    judge = make_participant(shared_study(documents=3, documents_per_judge=2))
    assert next_review(judge) == next_review(judge)
    assert review_next(judge).document != review_next(judge).document
    assert next_review(judge) is None


def test_an_abandoned_review_goes_to_another_judge_and_can_still_be_finished():
    study = shared_study(judges_per_document=1, reassign_after_hours=5)
    walker, other = make_participant(study), make_participant(study)
    begun = next_review(walker)
    record_judgment(begun.items.first(), Save("too_general"))
    leave_untouched(begun, hours=4)
    assert next_review(other) is None

    leave_untouched(begun, hours=6)
    assert review_next(other).document == begun.document
    assert Judgment.objects.filter(item__assignment=begun).get().verdict == "too_general"
    assert review_next(walker) == begun
    assert Assignment.objects.filter(submitted_at__isnull=False).count() == 2


def test_a_submitted_review_holds_its_place_for_good():
    study = shared_study(judges_per_document=1)
    leave_untouched(review_next(make_participant(study)), hours=10_000)
    assert next_review(make_participant(study)) is None


@pytest.mark.parametrize("leave", [withdraw, lambda judge: exclude(make_user(), judge, "Rushed.")])
def test_the_place_of_an_excluded_or_withdrawn_judge_goes_to_another(leave):
    study = shared_study(judges_per_document=1)
    first = make_participant(study)
    document = review_next(first).document
    leave(first)
    assert next_review(make_participant(study)).document == document


def test_an_excluded_judge_gets_no_new_document():
    judge = make_participant(shared_study())
    exclude(make_user(), judge, "Rushed.")
    assert next_review(judge) is None


def test_no_document_is_given_without_consent_to_the_present_terms():
    judge = make_participant(shared_study())
    judge.study.participants.update(consent_version=0)
    with pytest.raises(NotAllowed, match="terms"):
        next_review(judge)


@pytest.mark.django_db(transaction=True)
def test_judges_who_ask_at_once_and_twice_fill_each_place_once():
    study = shared_study(documents=2, judges_per_document=2)
    askers = [make_participant(study) for _ in range(6)] * 2
    start = threading.Barrier(len(askers))

    def ask(judge):
        start.wait()
        try:
            return next_review(judge)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(askers)) as pool:
        list(pool.map(ask, askers))
    assert judges_by_document() == [2, 2]
    assert Assignment.objects.values("judge").distinct().count() == 4


def test_the_pages_lead_from_the_text_through_the_summary_to_the_end():
    study = shared_study(documents=2)
    judge = make_participant(study)
    client = client_of(judge)
    assert "Next document" in client.get("/studies/trial/").text

    reading = client.post("/studies/trial/next/", follow=True).text
    assert "Read the document first" in reading and "Fishing boats avoid" in reading
    assert "Finish your review" in client.get("/studies/trial/").text
    first = review_next(judge)
    assert "Next document" in client.get(f"/documents/{first.document_id}/summary/").text
    last = review_next(judge)
    assert "You are done" in client.get(f"/documents/{last.document_id}/summary/").text


def test_a_judge_waits_for_documents_that_are_being_prepared():
    study = shared_study(documents=0)
    client = client_of(make_participant(study))
    assert "No document needs you" in client.get("/studies/trial/").text
    share(study, 0)
    assert "being prepared" in client.post("/studies/trial/next/", follow=True).text
    run_pending()
    assert "Next document" in client.get("/studies/trial/").text


def test_a_study_of_own_documents_shows_no_steps():
    assert "Your next step" not in client_of(make_participant(make_study())).get("/studies/trial/").text


def test_an_api_judge_is_not_held_up_by_questions_practice_or_ratings(client):
    shared_study(documents=2, practice=True, rate_lists=True, questions=[{"text": "Your field?"}])
    token = client.post("/api/v1/studies/trial/join/", {"consent": True}).json()["token"]
    client.defaults["HTTP_AUTHORIZATION"] = f"Token {token}"
    for _ in range(2):
        document = client.post("/api/v1/studies/trial/next/").json()
        assert len(document["phrases"]) == len(PHRASES)
        for phrase in document["phrases"]:
            client.put(f"/api/v1/phrases/{phrase['id']}/judgment/", {"verdict": "accept"}, "application/json")
        assert client.post(f"/api/v1/documents/{document['id']}/submit/").json()["submitted"]
    assert client.post("/api/v1/studies/trial/next/").status_code == 204
