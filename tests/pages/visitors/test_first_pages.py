"""The landing page, the list of studies, and signing in."""

import lxml.html
import pytest
from django.contrib.auth import authenticate
from django.contrib.auth.models import User

from studyapp.models import Assignment, Role
from studyapp.reviews.allocation import next_review
from studyapp.reviews.judging import Save, record_judgment
from tests.shared_documents import review_next, shared_study
from tests.studies import PASSWORD, client_of, make_participant, make_study

pytestmark = pytest.mark.django_db


def words_of(response):
    return " ".join(lxml.html.fromstring(response.text).text_content().split())


def test_the_landing_page_says_who_runs_the_study_and_who_can_read_a_paper(client):
    make_study(run_by="The <b>Tide</b> Lab", contact="lab@example.org")
    page = client.get("/studies/trial/")
    assert "The <b>Tide</b> Lab" in words_of(page) and 'href="mailto:lab@example.org"' in page.text
    assert "Who can read your paper" in page.text and "takes about 3 minutes" in words_of(page)


def test_it_gives_the_time_that_judges_took_once_there_are_five_reviews(client):
    judge = make_participant(shared_study(documents=5))
    for _ in range(5):
        review_next(judge)
    Assignment.objects.update(active_ms=7 * 60_000)
    assert "Judges have needed about 7 minutes" in words_of(client.get("/studies/trial/"))


def test_the_list_shows_a_judge_their_progress_and_an_admin_what_is_left():
    study = shared_study(documents=2, judges_per_document=2)
    judge, admin = make_participant(study), make_participant(study, Role.ADMIN)
    review_next(judge)
    review = next_review(judge)
    record_judgment(review.items.first(), Save("accept"))
    page = client_of(judge).get("/studies/")
    assert "submitted 1 review." in words_of(page) and "is at 1 of 12" in words_of(page)
    assert f'href="/documents/{review.document_id}/">Continue' in page.text and "Needs you" not in page.text
    review.document.study.documents.exclude(assignments=review).update(status="failed")
    told = words_of(client_of(admin).get("/studies/"))
    assert "1 review of 1 document, by 1 judge. It needs 2 more. Needs you 1 document failed" in told


def test_a_name_signs_in_in_any_letter_case_unless_two_differ_by_that_alone():
    emile, small, large = (
        User.objects.create_user(name, password=PASSWORD) for name in ("Émile.B", "ada", "ADA")
    )
    names = ["éMILE.b", "ÉmileXB", "ada", "ADA", "Ada"]
    assert [authenticate(username=name, password=PASSWORD) for name in names] == [
        emile,
        None,
        small,
        large,
        None,
    ]
