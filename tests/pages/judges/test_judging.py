import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from studyapp.lifecycle.editing import save_study
from studyapp.models import Assignment, Document, Judgment, Participant
from studyapp.reviews.judging import Save, record_judgment
from studyapp.reviews.progress import progress_of, required_items
from studyapp.studies.extractors import authors_config, upload_predictions
from tests.studies import (
    PASSWORD,
    SHORT_TEXT,
    client_of,
    judge_all,
    make_participant,
    make_review,
    make_study,
)

pytestmark = pytest.mark.django_db

SIGN_UP = {"username": "judge-1", "password1": PASSWORD, "password2": PASSWORD}


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def filled_sheet(page, verdict):
    """The plain form's address and fields, with one verdict for every phrase."""
    form = soup(page).select_one("#sheet")
    fields = {field["name"]: field["value"] for field in form.select("input[type=hidden]")}
    fields |= {radio["name"]: verdict for radio in form.select("input[type=radio]")}
    return page.request["PATH_INFO"] + form["action"], fields


@pytest.fixture
def judge():
    return make_participant(make_study())


def test_signing_up_needs_consent_and_records_its_version(client):
    make_study()
    assert "needs your consent" in client.post("/studies/trial/join/", SIGN_UP).text
    assert not Participant.objects.exists()
    assert (
        "Add documents" in client.post("/studies/trial/join/", SIGN_UP | {"consent": "on"}, follow=True).text
    )
    assert list(Participant.objects.values_list("consent_version", "allows_training")) == [(1, False)]


def test_nobody_consents_to_terms_that_changed_while_they_read(client):
    study = make_study()
    study.consent_text = "Other terms."
    save_study(study, list(study.extractors.all()))
    page = client.post("/studies/trial/join/", SIGN_UP | {"consent": "on", "version": 1})
    assert "terms changed" in page.text
    assert soup(page).select_one("[name=version]")["value"] == "2"
    assert not Participant.objects.exists()


def test_changed_terms_are_put_to_the_judge_before_more_judging(judge):
    review, client = make_review(judge), client_of(judge)
    judge.study.instructions = "Think longer."
    save_study(judge.study, list(judge.study.extractors.all()))
    assert client.get(f"/documents/{review.document_id}/").url == "/studies/trial/join/"
    client.post("/studies/trial/join/", {"consent": "on"})
    assert client.get(f"/documents/{review.document_id}/").status_code == 200


def test_one_bad_file_does_not_stop_the_others_or_the_pasted_text(judge):
    files = [SimpleUploadedFile("empty.pdf", b""), SimpleUploadedFile("tides.txt", SHORT_TEXT.encode())]
    form = {"files": files, "text": "Pasted\x00 words on ocean currents.", "authored": "yes"}
    page = client_of(judge).post("/studies/trial/upload/", form, follow=True)
    assert "empty.pdf: This document is empty" in page.text
    assert sorted(Assignment.objects.values_list("document__filename", "authored")) == [
        ("Pasted words on ocean currents", True),
        ("tides.txt", True),
    ]


def test_pasted_text_survives_a_missing_answer(judge):
    page = client_of(judge).post("/studies/trial/upload/", {"text": SHORT_TEXT})
    assert "Say whether you wrote it" in page.text
    assert soup(page).select_one("textarea").text.strip() == SHORT_TEXT


def test_a_judge_lists_only_their_own_documents(judge):
    make_review(make_participant(judge.study))
    assert "Bike-Sharing" not in client_of(judge).get("/studies/trial/").text


def test_a_list_longer_than_a_page_is_judged_page_by_page_without_javascript():
    judge = make_participant(make_study(list_policy="all"))
    review, client = make_review(judge), client_of(judge)
    second = client.post(
        *filled_sheet(client.get(f"/documents/{review.document_id}/"), "accept"), follow=True
    )
    assert progress_of(review).judged == 100
    address, fields = filled_sheet(second, "too_general")
    assert "review is submitted" in client.post(address, fields | {"finish": ""}, follow=True).text
    assert Judgment.objects.filter(verdict="too_general").count() == progress_of(review).required - 100


def test_a_stale_plain_form_saves_the_rest_and_names_what_it_could_not(judge):
    review, client = make_review(judge), client_of(judge)
    address, fields = filled_sheet(client.get(f"/documents/{review.document_id}/"), "accept")
    item = required_items(review).first()
    record_judgment(item, Save("nonsense"))
    page = client.post(address, fields | {"finish": ""}, follow=True)
    assert item.phrase.text in soup(page).select_one(".notice.warning").text
    assert Judgment.objects.exclude(verdict="accept").get().item == item
    assert Assignment.objects.get().submitted_at is None


def test_markup_in_a_phrase_or_a_comment_stays_text():
    markup = "<img src=x onerror=alert(1)>"
    config = upload_predictions(f'{{"id": "paper", "predictions": ["{markup}"]}}'.encode(), "mine.jsonl")
    judge = make_participant(make_study(extractors=[config]))
    review, client = make_review(judge, SHORT_TEXT), client_of(judge)
    record_judgment(required_items(review).get(), Save("accept", comment=f'">{markup}'))
    page = soup(client.get(f"/documents/{review.document_id}/"))
    assert page.select_one("legend").text == markup
    judge_all(review)
    summary = soup(client.get(f"/documents/{review.document_id}/summary/"))
    assert summary.select_one("#accepted").text == markup
    assert page.select("main img") == summary.select("main img") == []


@pytest.mark.parametrize("pooled", [False, True])
def test_the_text_page_names_what_was_left_out_and_hides_pooled_keywords(pooled):
    judge = make_participant(make_study(extractors=["mprank", *[authors_config()] * pooled]))
    page = client_of(judge).get(f"/documents/{make_review(judge).document_id}/text/")
    assert "The authors’ keywords (1)" in page.text
    assert ("bike sharing, demand forecasting" in page.text) is not pooled


def test_a_document_can_be_removed_until_its_review_is_submitted(judge):
    kept, dropped = make_review(judge), make_review(judge, SHORT_TEXT)
    judge_all(kept)
    for review in (kept, dropped):
        client_of(judge).post(f"/documents/{review.document_id}/remove/")
    assert Document.objects.get() == kept.document


def test_the_judging_page_allows_and_holds_no_inline_script_or_style(judge):
    page = client_of(judge).get(f"/documents/{make_review(judge, SHORT_TEXT).document_id}/")
    assert {"script-src 'self'", "style-src 'self'"} <= set(page["Content-Security-Policy"].split("; "))
    assert [each.get("src") for each in soup(page).select("script, style")] == ["/static/js/judging/main.js"]
