"""The main job, as three people do it: a paper goes from upload to chart to export."""

import csv
import io
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.workload import pdf
from tests.browser.steps import (
    PHONE,
    assert_accessible,
    become_admin,
    judge_the_rest,
    sign_up,
    wait_for_charts,
)
from tests.studies import SHORT_TEXT

DROP = """([name, text]) => {
  const files = new DataTransfer();
  files.items.add(new File([text], name));
  document.querySelector(".dropzone").dispatchEvent(new DragEvent("drop", {dataTransfer: files}));
}"""


@pytest.fixture(params=["generated", pytest.param("real", marks=pytest.mark.corpus)])
def paper(request):
    if request.param == "generated":
        return request.param, pdf(1500)
    return request.param, (request.getfixturevalue("shared") / "documents/paper-naacl-2006.pdf").read_bytes()


def create_study(admin, title):
    admin.get_by_role("link", name="New study").click()
    admin.get_by_label("Title").fill(title)
    admin.get_by_label("N, for the top N").fill("30")
    expect(admin.get_by_text("about 30 phrases, 2 min")).to_be_visible()
    assert_accessible(admin)
    admin.get_by_role("button", name="Create study").click()
    return admin.get_by_label("Its address").input_value()


def upload_and_judge(judge, content):
    """Add a PDF, a dropped file that cannot be read, and a pasted text; judge the PDF."""
    judge.get_by_label("Drop files here").set_input_files(
        {"name": "paper.pdf", "mimeType": "application/pdf", "buffer": content}
    )
    judge.evaluate(DROP, ["broken.pdf", "%PDF-1.4 and no more"])
    judge.get_by_text("Or paste a text").click()
    judge.get_by_label("Text of the document").fill(SHORT_TEXT)
    judge.get_by_label("Yes, I am an author").check()
    judge.get_by_role("button", name="Upload").click()
    expect(judge.get_by_role("link", name="Start judging")).to_have_count(2)
    expect(judge.get_by_role("listitem").filter(has_text="broken.pdf")).to_contain_text("Try again")
    assert_accessible(judge)

    judge.get_by_role("link", name="Start judging").last.click()
    judge.get_by_role("link", name="The text as it was read").click()
    assert_accessible(judge)
    judge.get_by_role("link", name="Back to the review").click()
    judged = judge_the_rest(judge, keys="1213")
    judge.get_by_role("button", name="Submit review").click()
    expect(judge.get_by_role("heading", level=1)).to_contain_text("submitted")
    assert_accessible(judge)
    return judged


def test_a_paper_goes_from_upload_to_chart_to_export(new_page, site, paper):
    admin, judge, researcher = new_page(), new_page(), new_page(**PHONE)
    become_admin(admin, site)
    assert_accessible(admin)
    address = create_study(admin, f"The {paper[0]} paper")

    judge.goto(address)
    assert_accessible(judge)
    judge.get_by_role("link", name="Take part").click()
    assert_accessible(judge)
    judge_name = sign_up(judge, judge.url)
    judged = upload_and_judge(judge, paper[1])
    accepted = (judged + 1) // 2

    admin.get_by_role("link", name="People").click()
    admin.get_by_label("User name").fill(sign_up(researcher, f"{address}join/"))
    assert_accessible(admin)
    admin.get_by_role("button", name="Give role").click()
    expect(admin.get_by_text("now has the role")).to_be_visible()
    researcher.reload()
    researcher.get_by_role("link", name="Results").click()
    wait_for_charts(researcher)
    expect(researcher.get_by_text(f"{accepted / judged:.1%}").first).to_be_visible()
    assert_accessible(researcher)

    admin.get_by_role("link", name="Export").click()
    with admin.expect_download() as download:
        admin.get_by_role("button", name="Download the dataset").click()
    export = zipfile.ZipFile(download.value.path())
    rows = list(csv.DictReader(io.StringIO(export.read("judgments.csv").decode("utf-8-sig"))))
    assert sorted(int(row["rank"]) for row in rows) == list(range(1, judged + 1))
    assert sum(row["verdict"] == "accept" for row in rows) == accepted
    everything = b"".join(map(export.read, export.namelist()))
    assert judge_name.encode() not in everything
    assert b"paper.pdf" not in everything
