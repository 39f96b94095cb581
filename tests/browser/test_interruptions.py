"""Two tabs, double taps, lost connections and changed terms cost a judge nothing."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    all_saved,
    assert_accessible,
    become_admin,
    judge_the_rest,
    open_sample,
    press,
    sign_in,
    sign_up,
    start,
    stored,
)

KEPT = "Object.keys(localStorage).filter(key => /:(save|draft):/.test(key)).length"


@pytest.fixture
def page(new_page):
    return start(new_page())


def second_tab(page):
    second = page.context.new_page()
    with second.expect_response("**/api/v1/documents/*/"):
        second.goto(page.url)
    return second


def cut_off(page):
    page.route("**/judgment/**", lambda route: route.abort())


def comment(page, text):
    press(page, "c")
    page.keyboard.type(text)
    press(page, "Enter")


def test_several_offline_saves_of_a_phrase_overwrite_nothing_unasked(page):
    second = second_tab(page)
    press(page, "1")
    all_saved(page)
    cut_off(second)
    press(second, "2", "ArrowLeft", "3")
    second.unroute_all()
    expect(second.locator("#notices")).to_contain_text("was judged “Accept” in another tab")
    assert stored(page) == ["accept"]
    assert_accessible(second)
    second.get_by_role("button", name="Change to “Too specific”").click()
    all_saved(second)
    assert stored(page) == ["too_specific"]


@pytest.mark.parametrize("catches_up", [True, False])
def test_a_verdict_in_one_tab_keeps_the_comment_from_another(page, catches_up):
    press(page, "1", "ArrowLeft")
    all_saved(page)
    second = second_tab(page)
    press(second, "ArrowLeft")
    comment(page, "mine")
    all_saved(page)
    if catches_up:
        second.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(second.locator("#comment")).to_have_value("mine")
    press(second, "2")
    all_saved(second)
    assert (stored(page), stored(page, "comment")) == (["too_general"], ["mine"])


def test_a_comment_outlasts_leaving_the_page_and_an_undo(page):
    comment(page, "no verdict yet")
    expect(page.locator("#draft-hint")).to_be_visible()
    page.get_by_role("link", name="Your documents").click()
    page.get_by_role("link", name="Start judging").click()
    expect(page.locator("#comment")).to_have_value("no verdict yet")
    press(page, "1", "1", "ArrowLeft", "2", "ArrowLeft")
    comment(page, "then undone")
    press(page, "u")
    all_saved(page)
    assert (stored(page), stored(page, "comment")) == (["accept"] * 2, ["no verdict yet", "then undone"])


def test_any_page_sends_the_verdicts_that_wait_also_those_of_release_0_1(page):
    scope = page.locator("#judging").get_attribute("data-scope")
    last = page.request.get(f"/api/v1/documents/{scope.split(':')[1]}/").json()["phrases"][-1]["id"]
    cut_off(page)
    press(page, "1", "2", "3")
    old = {
        "id": last,
        "verdict": "accept",
        "comment": "",
        "version": 0,
        "active_ms": 9,
        "operation": "1",
        "order": 1,
    }
    page.evaluate(
        "([key, save]) => localStorage.setItem(key, save)", [f"keyjury:{scope}:save:1", json.dumps(old)]
    )
    workspace = page.context.new_page()
    page.close()
    workspace.goto("/studies/main/")
    expect(workspace.get_by_text(re.compile(r"^4 of \d+ judged"))).to_be_visible()
    assert workspace.evaluate(KEPT) == 0


def test_a_double_tap_judges_one_phrase_and_enter_twice_submits_nothing(new_page):
    page = start(new_page(**PHONE))
    accept = page.locator("[data-verdict=accept]")
    accept.dblclick()
    all_saved(page)
    assert stored(page) == ["accept"]
    total = int(page.locator("#judging").get_attribute("data-total"))
    press(page, *"1" * (total - 2))
    all_saved(page)
    accept.focus()
    press(page, "Enter", "Enter")
    all_saved(page)
    expect(page.get_by_role("button", name="Submit review")).to_be_visible()
    assert len(stored(page)) == total


def test_submit_waits_for_the_network_and_works_after_signing_in_again_elsewhere(page):
    judge_the_rest(page)
    submit = page.get_by_role("button", name="Submit review")
    page.context.set_offline(True)
    submit.click()
    expect(page.get_by_text("so this was not sent")).to_be_visible()
    page.context.set_offline(False)

    other = page.context.new_page()
    other.goto("/account/")
    other.get_by_role("button", name="Sign out").click()
    other.goto("/sign-in/")
    press(page, "d")
    expect(page.locator("#document-pane")).to_contain_text("you are signed out")
    sign_in(other, page.judge)
    expect(other.get_by_role("button", name="Sign out")).to_be_visible()
    submit.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("submitted")


def test_submit_while_signed_out_leads_back_to_the_review(page):
    judge_the_rest(page)
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Submit review").click()
    expect(page.get_by_text("You were signed out")).to_be_visible()
    sign_in(page, page.judge)
    page.get_by_role("button", name="Submit review").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("submitted")


def test_verdicts_wait_for_consent_to_new_terms(new_page, site):
    admin, page, slug = new_page(), new_page(), f"terms-{uuid.uuid4().hex[:6]}"
    become_admin(admin, site)
    admin.goto("/studies/new/")
    admin.get_by_label("Title").fill(slug)
    admin.get_by_role("button", name="Create study").first.click()
    expect(admin.get_by_text("The study is saved")).to_be_visible()
    sign_up(page, f"/studies/{slug}/join/")
    open_sample(page)

    admin.get_by_text("Instructions and consent").click()
    admin.get_by_label("Consent text").fill("We also keep your shoe size.")
    with admin.expect_navigation():
        admin.get_by_role("button", name="Save").click()
    press(page, "1", "2")
    page.get_by_role("link", name="read and agree to the new terms").click()
    page.get_by_label("agree to take part").check()
    page.locator("main button.primary").click()
    all_saved(page)
    assert stored(page) == ["accept", "too_general"]


def test_a_begun_upload_is_removed_after_a_question(page):
    press(page, "1")
    all_saved(page)
    page.get_by_role("link", name="Your documents").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("with your 1 verdict on it")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Nothing here yet")).to_be_visible()


def test_withdrawing_empties_the_browser(page):
    comment(page, "private")
    assert page.evaluate(KEPT) == 1
    page.goto("/studies/main/withdraw/")
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Withdraw and delete").click()
    expect(page.get_by_text("You have withdrawn")).to_be_visible()
    expect(page.locator("body")).to_have_js_property("ownerDocument.defaultView.localStorage.length", 0)
