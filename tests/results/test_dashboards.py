"""The result pages and route, on the worked example."""

import base64
import io
import zipfile

import pytest
from bs4 import BeautifulSoup

from analysis.study.results import results
from studyapp.models import Assignment, Document, Item, Judgment, Phrase, ReviewDigest, Study
from studyapp.reviews.judging import Save, record_judgment
from tests.analysis.study.worked_example import worked_example

RESULTS = "/studies/example/results/"
API = "/api/v1/studies/example/results/"
PAGES = ["", "comparison/", "rejections/", "agreement/", "gold/", "judges/"]


def visit(client, url):
    response = client.get(url)
    assert response.status_code == 200
    return BeautifulSoup(response.content, "lxml")


def rows(page, section):
    return [[cell.text for cell in row.select("th, td")] for row in page.select(f"#{section} tbody tr")]


@pytest.mark.parametrize(
    "filters", [{}, {"include_unsubmitted": True}, {"extractor": "y"}, {"authored": False}]
)
def test_the_route_gives_the_numbers_that_the_export_gives(researcher, tmp_path, monkeypatch, filters):
    monkeypatch.setenv("KEYJURY_CACHE_DIR", str(tmp_path))  # where no other test stores similarities
    query = {name: str(value).lower() for name, value in filters.items()}
    assert researcher.get(API, query).json() == results(worked_example().selection(tmp_path, **filters))


@pytest.mark.parametrize("page", ["overview", "unknown"])
def test_a_page_that_no_study_has_is_not_found(researcher, page):
    assert researcher.get(f"{RESULTS}{page}/").status_code == 404


def test_the_overview_shows_counts_ratios_and_the_same_as_csv(researcher):
    page = visit(researcher, RESULTS)
    assert rows(page, "acceptance")[0] == ["All phrases", "13", "6", "7", "46.2%", "–"]
    assert rows(page, "by-length")[2] == ["2,001–10,000", "1", "3", "2", "1", "66.7%", "–"]
    csv = base64.b64decode(page.select_one("#by-decile a[download]")["href"].partition(",")[2])
    assert csv.decode().splitlines()[1] == "1,6,3,3,0.5,,"


@pytest.mark.parametrize("path", PAGES)
def test_every_page_of_a_simulated_study_says_so(researcher, path):
    Study.objects.update(simulated=True)
    page = visit(researcher, RESULTS + path)
    assert "Simulated" in page.select_one(".notice").text
    assert {section["data-mark"] for section in page.select(".result")} == {"Simulated"}


def test_filters_hold_on_the_other_pages_and_in_the_phrases_behind_a_count(researcher):
    page = visit(researcher, RESULTS + "?extractor=y&document_format=pdf")
    assert page.find("a", string="Rejections")["href"].endswith("?document_format=pdf&extractor=y")
    phrases = visit(researcher, page.select("#acceptance td a")[2]["href"])
    assert [heading.text for heading in phrases.select("li h3")] == ["cell", "cell", "thin film"]


def test_a_phrase_is_shown_in_its_sentence_and_an_absent_one_without(researcher):
    page = visit(researcher, RESULTS + "phrases/?segment=2&verdict=accept")
    assert page.h2.text == "Accepted phrases in documents of 2,001–10,000 words"
    present, absent = page.select(".phrase-entry")
    assert (present.mark.text, present.blockquote.text[:17]) == ("page rank", "The page rank of ")
    assert "The text does not hold this phrase" in absent.text


def test_a_marked_cause_holds_for_every_judge_of_the_phrase_and_moves_the_shares(researcher):
    url = RESULTS + "phrases/?verdict=nonsense"
    graph, marked, unmarked = (
        entry.input["name"] for entry in visit(researcher, url).select(".phrase-entry")
    )
    researcher.post(url, {graph: "sentence_boundary", marked: "text_conversion", unmarked: ""})
    assert researcher.get(API).json()["top_decile_causes"]["sentence_boundary"]["share"] == 1
    researcher.post(url, {marked: "other"})
    assert researcher.get(API).json()["causes"]["other"]["count"] == 2


def test_a_cause_cannot_be_made_up_or_marked_through_another_study(researcher, study):
    item = Item.objects.get(phrase__text="graph", judgment__verdict="nonsense")
    answer = researcher.post(RESULTS + "phrases/", {str(item.public_id): "gremlins"}, follow=True)
    assert "A cause is text conversion" in answer.content.decode()
    other = Study.objects.create(slug="other")
    other.participants.create(user=study.participants.get(role="researcher").user, role="admin")
    researcher.post("/studies/other/results/phrases/", {str(item.public_id): "other"})
    assert Judgment.objects.get(item=item).cause == ""


def test_the_numbers_follow_a_changed_verdict_an_exclusion_and_a_deletion(researcher, study):
    def counts():
        numbers = researcher.get(API, {"include_unsubmitted": "true"}).json()
        return numbers["judged"], numbers["accepted"]

    assert counts() == (14, 7)
    Study.objects.update(is_open=True)
    study.participants.update(consent_version=1)
    record_judgment(Item.objects.get(assignment__submitted_at=None), Save("nonsense"))
    assert counts() == (14, 6)
    study.participants.update(excluded_at=None)
    assert counts() == (17, 9)
    Document.objects.get(words=400).delete()
    ReviewDigest.objects.all().delete()
    assert counts() == (7, 5)


def test_a_dashboard_reads_no_verdict_row_by_row(researcher, django_assert_max_num_queries):
    with django_assert_max_num_queries(23) as queries:
        researcher.get(RESULTS)
    [of_items] = [query["sql"] for query in queries.captured_queries if '"studyapp_item"' in query["sql"]]
    assert '"correction" > ' in of_items  # the few amended verdicts, which have an index of their own


def test_markup_in_a_phrase_title_comment_or_name_stays_text(researcher, study):
    markup = '<img src=x onerror="alert(1)">'
    Phrase.objects.update(text=markup)
    Document.objects.update(title=markup)
    Judgment.objects.update(comment=markup)
    study.extractors.filter(name="x").update(name=markup)
    for path in ("comparison/", "gold/", "phrases/"):
        page = visit(researcher, RESULTS + path)
        assert markup in page.main.text
        assert not page.select("main img")


@pytest.mark.parametrize("query", ["since=yesterday", "extractor=z", "since=2026-03-02&until=2026-03-01"])
def test_a_bad_filter_is_named_on_the_page_and_refused_by_the_route(researcher, query):
    assert visit(researcher, f"{RESULTS}?{query}").select(".errorlist")
    assert researcher.get(f"{API}?{query}").status_code == 400


@pytest.mark.parametrize("query", ["decile=11", "segment=5", "proposed_by=z", "match=close", "since=x"])
def test_an_address_that_names_no_bar_is_refused(researcher, query):
    assert researcher.get(f"{RESULTS}phrases/?{query}").status_code == 400


@pytest.mark.parametrize("path", [*PAGES, "phrases/", "phrases/?match=full&extra=true&judge=nobody&runs=3"])
def test_a_study_without_reviews_says_what_to_do_next(researcher, path):
    Assignment.objects.all().delete()
    assert visit(researcher, RESULTS + path).select(".empty")


def test_a_study_with_nothing_in_it_has_empty_results(researcher, study):
    study.documents.all().delete()
    study.participants.filter(user=None).delete()
    assert researcher.get(API).json()["accept_ratio"] is None
    assert "nothing to put in a paper" in researcher.get(RESULTS + "paper.zip", follow=True).content.decode()


@pytest.mark.slow
def test_a_researcher_downloads_the_filtered_report_and_paper(researcher, monkeypatch):
    monkeypatch.setattr("analysis.study.paper.figure_files", lambda chart, mark: {})  # slow, and tested apart
    assert (
        b"Submitted reviews of pdf documents"
        in researcher.get(RESULTS + "report.html?document_format=pdf").content
    )
    paper = zipfile.ZipFile(io.BytesIO(researcher.get(RESULTS + "paper.zip?document_format=pdf").content))
    assert "1 document in 2 reviews" in paper.read("datasheet.md").decode()


@pytest.mark.parametrize(
    "url", [API, *(RESULTS + path for path in ("", "phrases/", "paper.zip", "report.html"))]
)
def test_a_judge_sees_no_results(sign_in, url):
    assert sign_in("judge").get(url).status_code == 403
