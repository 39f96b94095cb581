"""Three extractors and three judges, from the study's creation to the download for the paper."""

import io
import json
import re
import zipfile
from collections import Counter
from contextlib import ExitStack

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.recorder import recording
from tests.browser.steps import PHONE, assert_accessible, become_admin, sign_up
from tests.studies import SHORT_TEXT

STUDY, CODE = "/studies/three-systems/", "C0DE-4471"
TEXTS = {
    "tides": f"Keeping tidal turbines running\n\n{SHORT_TEXT}",
    "soil": (
        "Cover crops on clay\n\nCover crops protect bare fields from soil erosion during the wet winter. "
        "Their deep roots open heavy clay, and clover adds nitrogen for the next harvest. Farmers who sow "
        "cover crops buy less fertiliser, although seed prices and a late spring can cancel the gain."
    ),
}
# Its casing is a tell, and the last phrase of each list is not in the text.
PREDICTIONS = {
    "tides": ["tIDAL tURBINES", "mAINTENANCE cOST", "uNDERWATER-rOBOT", "rENEWABLE eNERGY"],
    "soil": ["cOVER cROP", "sOIL eROSION", "fERTILISER", "sUSTAINABLE fARMING"],
}
LIKED = {"tidal turbines", "maintenance cost", "underwater robots", "renewable energy"}
LIKED |= {"cover crops", "soil erosion", "fertiliser", "sustainable farming"}
EXTRACTORS = ["firstphrases", "mprank", "zebra"]


def upload(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def create_study(page):
    page.get_by_role("link", name="New study").click()
    page.get_by_label("Title").fill("Three systems")
    page.wait_for_load_state()
    for details in page.locator("details:not([open]) > summary").element_handles():
        details.click()
    for box in page.locator("[name=chosen]").all():
        box.set_checked(box.get_attribute("value") in EXTRACTORS)
    lines = [json.dumps({"id": name, "predictions": phrases}) for name, phrases in PREDICTIONS.items()]
    page.get_by_label("Predictions files").set_input_files(upload("zebra.jsonl", "\n".join(lines).encode()))
    for label in ("The top N:", "Only people with an invitation", "short practice round", "blind rating"):
        page.get_by_label(label).check()
    for label in ("Show each phrase in its sentences", "Judges upload their own documents"):
        page.get_by_label(label).uncheck()
    page.get_by_label("N, for the top N").fill("4")
    page.get_by_label("Attention checks").fill("1")
    page.get_by_label("Repeated phrases").fill("1")
    page.get_by_label("Completion code").fill(CODE)
    page.get_by_label("Background questions").fill("Your field? | engineering | farming")
    page.get_by_role("button", name="Create study").click()


def share_documents(page):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, text in TEXTS.items():
            files.writestr(f"{name}.txt", text)
    page.get_by_role("link", name="Documents", exact=True).click()
    page.get_by_label("Drop documents").set_input_files(upload("papers.zip", archive.getvalue()))
    page.get_by_role("button", name="Share files").click()
    expect(page.get_by_text("0 of 3 submitted")).to_have_count(2)
    assert_accessible(page)


def make_link(page, kind, label):
    page.goto(f"{STUDY}people/")
    page.get_by_label("A new link for").select_option(label=kind)
    page.get_by_role("button", name="Make link").click()
    return "/" + page.get_by_label(label, exact=True).input_value().split("/", 3)[3]


def introduction(page, look):
    page.get_by_label("farming").check()
    look(page)
    page.get_by_role("button", name="Continue").click()
    for prompt in ("Read the text", "Have another look at 3 phrases"):
        expect(page.get_by_text(prompt)).to_be_visible()
        page.wait_for_load_state()
        for choice in page.get_by_label("Accept").all():
            choice.check()
        look(page)
        page.get_by_role("button", name="Check my verdicts").click()
    page.get_by_role("link", name="Go on to the study").click()


def review(page, look):
    page.get_by_role("button", name="Next document").click()
    expect(page.get_by_role("heading", name="Read the document first")).to_be_visible()
    look(page)
    page.get_by_role("link", name="Start judging").click()
    expect(page.locator("#document-pane .document")).to_be_visible()
    assert all(
        re.fullmatch(r"Phrase \d+ ", row) for row in page.locator("#phrase-list li").all_text_contents()
    )
    while page.locator("#question").is_visible():
        page.keyboard.press("a" if page.locator("#phrase").inner_text() in LIKED else "s")
    page.get_by_role("button", name="Submit review").click()

    expect(page.locator(".rated-list")).to_have_count(3)
    for card in page.locator(".rated-list").all():
        card.get_by_label(
            "Excellent" if set(card.locator("li").all_inner_texts()) <= LIKED else "Weak"
        ).check()
    look(page)
    page.get_by_role("button", name="Save ratings").click()
    expect(page.get_by_text("Your review is submitted")).to_be_visible()


def take_part(page, look=lambda page: None):
    introduction(page, look)
    review(page, look)
    review(page, look=lambda page: None)
    expect(page.get_by_role("heading", name="You are done")).to_be_visible()
    look(page)


def download(page, link):
    with page.expect_download() as started:
        link.click()
    return zipfile.ZipFile(started.value.path())


def all_text(response):
    """Its address, headers and body, with a zip unpacked."""
    parts = [response.content]
    if zipfile.is_zipfile(body := io.BytesIO(response.content)):
        archive = zipfile.ZipFile(body)
        parts = [name.encode() + archive.read(name) for name in archive.namelist()]
    return f"{response.url} {response.headers.multi_items()} {b' '.join(parts).decode()}"


def lists_in(responses):
    """The entries of each judging page, by its address."""
    pages = {response.url.path: BeautifulSoup(response.text, "html.parser") for response in responses
             if 'id="sheet"' in response.text}  # fmt: skip
    return {path: page.select("[data-phrase]") for path, page in pages.items()}


def assert_nothing_is_named(responses):
    tells = [
        word for phrases in PREDICTIONS.values() for phrase in phrases for word in re.split("[ -]", phrase)
    ]
    for response in responses:
        text = all_text(response)
        assert response.status_code < 400, response.url
        assert not [name for name in EXTRACTORS if name in text.lower()], response.url
        assert not [tell for tell in [*tells, "does not occur"] if tell in text], response.url
        if not response.url.path.startswith("/static/"):
            assert not re.search(r'"(rank|score|extractor|kind|run)s?":|data-(rank|score|kind|run)', text)


def assert_lists_are_alike(lists_by_judge):
    """Entries differ in wording and a random id alone, and each judge has an order of their own."""
    entries = [entry for lists in lists_by_judge for page in lists.values() for entry in page]
    ids = [entry["data-phrase"] for entry in entries]
    assert len(set(ids)) == len(ids) and all(
        re.fullmatch(r"[0-9a-f-]{14}4[0-9a-f-]{21}", each) for each in ids
    )
    assert all(entry.legend.text.islower() for entry in entries)
    bare = {str(entry).replace(entry["data-phrase"], "").replace(str(entry.legend), "") for entry in entries}
    assert len(bare) == 1

    assert [len(lists) for lists in lists_by_judge] == [2, 2, 2]
    for path in lists_by_judge[0]:
        orders = [[entry.legend.text for entry in lists[path]] for lists in lists_by_judge]
        pooled = set.intersection(*map(set, orders))
        assert len(pooled & LIKED) == 4
        assert len({tuple(dict.fromkeys(text for text in order if text in pooled)) for order in orders}) > 1
        assert all(Counter(Counter(order).values())[2] == 1 for order in orders)  # the repeat alone


@pytest.mark.timeout(900)
def test_three_judges_compare_three_extractors_and_learn_nothing_about_them(site, new_page):
    admin = new_page()
    become_admin(admin, site)
    create_study(admin)
    share_documents(admin)
    invitation = make_link(admin, "Judges", "Judge link")
    crowd_link = make_link(admin, "A crowd platform", "Crowd link").replace("{{%PROLIFIC_PID%}}", "5f2a")
    assert_accessible(admin)

    with ExitStack() as stack:
        recorders = [stack.enter_context(recording(site)) for _ in range(3)]
        first, second, third = new_page(), new_page(), new_page(**PHONE, color_scheme="dark")
        for page, recorder in zip((first, second), recorders, strict=False):
            sign_up(page, recorder.url + invitation)
            take_part(page)
        third.goto(recorders[2].url + crowd_link)
        third.get_by_label("agree to take part").check()
        third.get_by_role("button", name="Agree and continue").click()
        take_part(third, look=assert_accessible)
        expect(third.get_by_label("Your completion code")).to_have_value(CODE)

        first.get_by_role("link", name="Account").click()
        first.get_by_role("link", name="Withdraw").click()
        assert "data.json" in download(first, first.get_by_role("link", name="download your data")).namelist()
        assert_accessible(first)

    assert_nothing_is_named([response for recorder in recorders for response in recorder.responses])
    assert_lists_are_alike([lists_in(recorder.responses) for recorder in recorders])

    results = admin.request.get(f"/api/v1{STUDY}results/").json()
    ratios = {name: own["accept_ratio"] for name, own in results["extractors"].items()}
    assert sorted(ratios) == EXTRACTORS and ratios.pop("zebra") == 1 > max(ratios.values())
    assert results["agreement"]["alpha"] == 1

    admin.goto(f"{STUDY}results/")
    paper = download(admin, admin.get_by_role("link", name="Download for a paper"))
    assert {name.rpartition(".")[2] for name in paper.namelist()} >= {"pdf", "tex", "md"}
    datasheet = next(paper.read(name).decode() for name in paper.namelist() if "datasheet" in name)
    assert all(name in datasheet for name in EXTRACTORS)
