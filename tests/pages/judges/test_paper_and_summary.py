"""The paper beside the phrase, and the keywords that a judge takes away."""

import io
import zipfile

import lxml.html
import pytest

from extractor.pdf_pages import Withheld, picture
from extractor.phrases import phrase_key
from studyapp.documents.intake import remove_document
from studyapp.reviews.additions import add_phrase
from studyapp.reviews.judging import Save, record_judgment, submit_review
from studyapp.studies.extractors import authors_config
from tests.invented_paper import PAPER
from tests.shared_documents import predictions
from tests.studies import SHORT_TEXT, client_of, judge_all, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db
LIST = ["rotor blades", "tidal turbines", "electric power", "power output", "marine growth", "salt water"]


def review_of(content, *more_extractors, phrases=LIST, **settings):
    extractors = [predictions("system", phrases, ids=["paper"]), *more_extractors]
    return make_review(
        make_participant(make_study(extractors=extractors, list_policy="all", **settings)), content
    )


def fetch(review, path):
    return client_of(review.judge).get(f"/documents/{review.document_id}/{path}")


def item(review, text):
    return next(each for each in review.items.all() if phrase_key(each.phrase.text) == phrase_key(text))


def summary(review):
    submit_review(review)
    return lxml.html.fromstring(fetch(review, "summary/").text)


def test_the_pane_finds_every_occurrence_that_was_counted():
    review = review_of(
        f"{SHORT_TEXT}\n\n🏥 Hospitals, a hospital’s wards, in-hospital care.", phrases=["hospital"]
    )
    [spans] = fetch(review, "occurrences.json").json().values()
    assert len(spans) == review.items.get().phrase.occurrences
    assert spans[0] == [1, 3, 12]  # the emoji is two units to a browser


def test_without_contexts_it_tells_no_occurrence():
    review = review_of(PAPER, show_context=False)
    assert fetch(review, "occurrences.json").json() == fetch(review, "pages/marks.json").json()["marks"] == {}


def test_a_pdfs_pages_are_marked_and_go_with_the_document():
    review = review_of(PAPER)
    found = fetch(review, "pages/marks.json").json()
    marks = found["marks"][str(item(review, "tidal turbines").public_id)]
    assert [(page, len(boxes)) for page, boxes in marks] == [(1, 1)] * 5 + [(2, 2), (2, 1)]
    picture = fetch(review, "pages/2.jpg")
    assert picture["Content-Type"] == "image/jpeg" and "no-store" in picture["Cache-Control"]
    assert fetch(review, "pages/3.jpg").status_code == 404
    remove_document(review)
    assert fetch(review, "pages/2.jpg").status_code == 404


def test_the_api_gives_a_judge_the_text_without_its_keywords():
    review = review_of(PAPER)
    text = client_of(review.judge).get(f"/api/v1/documents/{review.document_id}/text/").json()["text"]
    assert "Divers cleaned" in text and "biofouling" not in text


def test_the_summary_is_a_keyword_list_without_repeats():
    review = review_of(PAPER)
    judge_all(review, submit=False)
    record_judgment(
        item(review, "electric power"), Save("accept", same_as=str(item(review, "power output").public_id))
    )
    record_judgment(item(review, "salt water"), Save("too_general", correction="corrosion"))
    record_judgment(item(review, "marine growth"), Save("too_specific", comment="Only one section"))
    add_phrase(review, "R&D costs")
    page = summary(review)
    keywords = ["R&D costs", "tidal turbines", "rotor blades", "power output", "corrosion"]
    assert page.get_element_by_id("accepted").text == "; ".join(keywords)
    assert page.get_element_by_id("as-latex").text.startswith(r"\keywords{R\&D costs, tidal turbines, ")
    assert [each.text_content() for each in page.xpath("//section[contains(h2, 'own keywords')]//li")] == [
        "tidal turbines: in your list",
        "biofouling: not in your list",
        "marine growth: you judged it “Too specific”",
    ]
    assert "Only one section" in page.text_content()


def test_near_duplicates_are_listed_once_but_single_words_stay_apart():
    review = review_of(SHORT_TEXT, phrases=["output of power", "power output", "organ", "organization"])
    judge_all(review, submit=False)
    assert summary(review).get_element_by_id("accepted").text == "power output; organ; organization"


def test_phrases_that_each_repeat_the_other_leave_one():
    review = review_of(SHORT_TEXT, phrases=LIST[2:4])
    one, other = review.items.all()
    for first, second in ((one, other), (other, one)):
        record_judgment(first, Save("accept", same_as=str(second.public_id)))
    assert summary(review).get_element_by_id("accepted").text in LIST


def test_the_papers_own_keywords_are_not_shown_where_they_are_judged_blind():
    review = review_of(PAPER, authors_config())
    judge_all(review, submit=False)
    assert "own keywords" not in summary(review).text_content()
    assert fetch(review, "pages/1.jpg").content != picture(PAPER, 1, Withheld())


def test_a_paste_is_named_by_its_first_words_and_downloads_with_a_suffix():
    client = client_of(make_participant(make_study()))
    page = client.post("/studies/trial/upload/", {"text": SHORT_TEXT, "authored": "no"}, follow=True)
    assert "Tidal turbines turn the steady flow of coastal" in page.text
    assert "Try the sample paper" in client.get("/studies/trial/").text
    download = client.get("/studies/trial/my-data.zip")
    [upload] = (name for name in zipfile.ZipFile(io.BytesIO(download.getvalue())).namelist() if "/" in name)
    assert upload.endswith("coastal.txt")
