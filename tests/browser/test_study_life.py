"""One study from its preview and pilot to a third extractor's round."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, assert_accessible, become_admin, sign_up, wait_for_charts
from tests.browser.test_blind_comparison import upload
from tests.shared_documents import PHRASES
from tests.studies import SHORT_TEXT

STUDY = "/studies/a-long-life/"
LISTS = {"one": PHRASES[:4], "two": PHRASES[2:6], "three": [PHRASES[0], PHRASES[4], *PHRASES[6:8]]}
LIKED = {PHRASES[0], PHRASES[4], PHRASES[6]}
VERDICTS = (
    "Good | accept | It names a topic.\nPoor | reject | It does not.\nCan’t tell | neither | Not my field."
)


def look(page):
    page.wait_for_load_state()
    assert_accessible(page)


def lists(*names):
    return [
        upload(f"{name}.jsonl", json.dumps({"id": "tides", "predictions": LISTS[name]}).encode())
        for name in names
    ]


def press(page, name):
    page.get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def review(page, rejection="2"):
    """Returns the phrases that were asked about."""
    press(page, "Next document")
    follow(page, "Start judging")
    expect(page.locator("#judging")).to_be_visible()
    look(page)
    asked = []
    while page.locator("#question").is_visible():
        asked.append(page.locator("#phrase").inner_text())
        page.keyboard.press("1" if asked[-1] in LIKED else rejection)
    press(page, "Submit review")
    expect(page.get_by_text("Your review is submitted")).to_be_visible()
    return asked


def set_up(admin):
    follow(admin, "New study")
    admin.get_by_label("Title").fill("A long life")
    admin.wait_for_load_state()
    for details in admin.locator("details:not([open]) > summary").element_handles():
        details.click()
    admin.locator("[name=chosen]:checked").uncheck()
    admin.get_by_label("Predictions files").set_input_files(lists("one", "two"))
    admin.get_by_label("Judges upload their own documents").uncheck()
    admin.get_by_label("Completion code").fill("C0DE")
    press(admin, "Create study")
    follow(admin, "Documents")
    admin.get_by_label("Drop documents").set_input_files(
        upload("tides.txt", f"Tides\n\n{SHORT_TEXT}".encode())
    )
    press(admin, "Share files")
    expect(admin.get_by_text("0 of 3 submitted")).to_be_visible()


def preview(admin):
    follow(admin, "Settings")
    press(admin, "Preview the crowd link")
    admin.get_by_label("agree to take part").check()
    press(admin, "Agree and continue")
    review(admin)
    expect(admin.get_by_label("Your completion code")).to_have_value("C0DE")
    press(admin, "End the preview")
    expect(admin.get_by_label("N, for the top N")).to_be_enabled()


def end_pilot_and_reword(admin):
    admin.reload()
    expect(admin.get_by_label("N, for the top N")).to_be_disabled()
    follow(admin, "End the pilot…")
    expect(admin.get_by_role("heading", name="Set 6 verdicts aside")).to_be_visible()
    look(admin)
    press(admin, "End the pilot")
    admin.get_by_role("heading", name="Verdicts", exact=True).click()
    admin.get_by_label("What a judge can say").fill(VERDICTS)
    look(admin)
    press(admin, "Save settings")
    follow(admin, "Documents")
    expect(admin.get_by_text("0 of 3 submitted")).to_be_visible()


def score_and_add(admin):
    follow(admin, "Results")
    follow(admin, "Score a list")
    admin.get_by_label("Predictions file").set_input_files(lists("three"))
    press(admin, "Score it")
    expect(admin.get_by_text("50.0% to 100.0%")).to_be_visible()
    look(admin)
    follow(admin, "Add it to the study")
    admin.get_by_label("Predictions files").set_input_files(lists("three"))
    press(admin, "See what it takes")
    expect(admin.get_by_text("The rest take 10 verdicts in 2 reviews")).to_be_visible()
    look(admin)
    press(admin, "Add it to the study")
    expect(admin.get_by_text("Later rounds need 2 more reviews")).to_be_visible()
    look(admin)


@pytest.mark.timeout(900)
def test_a_study_lives_from_its_preview_to_a_third_extractor(site, new_page):
    admin, judges = new_page(), [new_page(), new_page(**PHONE, color_scheme="dark")]
    become_admin(admin, site)
    set_up(admin)
    preview(admin)
    for judge in judges:
        sign_up(judge, f"{STUDY}join/")
    review(judges[0], rejection="4")
    end_pilot_and_reword(admin)
    for judge in judges:
        judge.goto(STUDY)
        assert sorted(review(judge)) == sorted(PHRASES[:6])
    score_and_add(admin)
    for judge in judges:
        judge.goto(STUDY)
        expect(judge.get_by_text("A document that you know has more phrases")).to_be_visible()
        look(judge)
        asked = review(judge)
        assert len(asked) == 5 and set(asked) - set(PHRASES[:6]) == set(PHRASES[6:8])

    admin.goto(f"{STUDY}results/comparison/")
    wait_for_charts(admin)
    expect(admin.locator("#precision")).to_contain_text("The measure is yield at 10")
    expect(admin.locator("#precision")).to_contain_text("three joined after judging had begun")
    look(admin)
    numbers = admin.request.get(f"/api/v1{STUDY}results/").json()
    scores = {name: own["precision_at_10"] for name, own in numbers["extractors"].items()}
    assert (scores, numbers["left_out"]["pilot"]) == ({"one": 0.25, "two": 0.25, "three": 0.75}, 6)
