"""The judging page loses nothing, and works by keyboard, by touch and without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    all_saved,
    assert_accessible,
    judge_the_rest,
    press,
    sign_in,
    sign_up,
    start,
    stored,
)


@pytest.fixture
def page(new_page):
    return start(new_page())


def test_a_verdict_has_its_colour_in_light_and_dark(page):
    press(page, "g")
    for scheme, colour in (("light", "rgb(37, 99, 171)"), ("dark", "rgb(131, 184, 247)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("button[data-verdict=too_general] strong")).to_have_css("color", colour)
        expect(page.locator(".badge.tone-blue").first).to_have_css("color", colour)


def test_keys_judge_move_undo_and_comment(page):
    expect(page.locator("#contexts mark").first).to_be_visible()
    press(page, "1", "g", "3", "u", "ArrowLeft")
    expect(page.locator("button[aria-pressed=true][data-verdict]")).to_contain_text("Too general")
    expect(page.locator("#announcer")).to_contain_text("Phrase 2 of")
    press(page, "c")
    page.keyboard.type("a sign of 1 gap")
    press(page, "Enter", "n")
    all_saved(page)
    assert (stored(page), stored(page, "comment")) == (["accept", "nonsense"], ["", "a sign of 1 gap"])

    press(page, "d")
    expect(page.locator("#document-pane")).to_contain_text("Routing the trucks")
    assert page.evaluate("CSS.highlights.get('phrase').size") > 0
    assert_accessible(page)
    page.emulate_media(color_scheme="dark")
    assert_accessible(page)


def test_a_reload_loses_neither_a_verdict_nor_a_comment(page):
    press(page, "1")
    page.wait_for_timeout(100)
    page.reload()
    expect(page.locator("#place")).to_contain_text("Phrase 2 of")

    page.route("**/judgment/", lambda route: route.abort())
    press(page, "2", "c", "x")
    page.reload()
    expect(page.locator("#comment")).to_have_value("x")
    page.unroute("**/judgment/")
    all_saved(page)
    assert stored(page) == ["accept", "too_general"]


def test_judging_goes_on_offline_and_is_saved_afterwards(page):
    page.context.set_offline(True)
    press(page, "1", "2", "3", "u", "4")
    expect(page.locator("#save-state")).to_have_text("5 not saved yet")
    page.wait_for_timeout(5000)
    page.context.set_offline(False)
    all_saved(page)
    assert stored(page) == ["accept", "too_general", "nonsense"]


def test_a_second_tab_overwrites_nothing_unasked(page):
    second = page.context.new_page()
    with second.expect_response("**/api/v1/documents/*/"):
        second.goto(page.url)
    press(page, "1")
    all_saved(page)
    press(second, "4")
    expect(second.locator("#notices")).to_contain_text("was judged “Accept” in another tab")
    assert stored(page) == ["accept"]
    second.get_by_role("button", name="Change to “Nonsense”").click()
    all_saved(second)
    assert stored(page) == ["nonsense"]


def test_verdicts_given_after_the_login_expired_are_sent_after_signing_in(page):
    page.context.clear_cookies(name="sessionid")
    press(page, "1", "2")
    page.get_by_role("link", name="sign in again").click()
    sign_in(page, page.judge)
    all_saved(page)
    assert stored(page) == ["accept", "too_general"]


def test_a_killed_server_loses_nothing(page, site):
    press(page, "1")
    all_saved(page)
    site.stop()
    press(page, "2", "3")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    site.start()
    all_saved(page)
    assert stored(page) == ["accept", "too_general", "too_specific"]


def test_idle_time_is_not_counted(page):
    page.clock.install()
    page.reload()
    page.clock.fast_forward("10:00")
    with page.expect_request("**/judgment/") as after_a_break:
        press(page, "1")
    all_saved(page)
    page.clock.fast_forward(8000)
    with page.expect_request("**/judgment/") as after_thought:
        press(page, "1")
    assert (
        after_a_break.value.post_data_json["active_ms"]
        < 8000
        <= after_thought.value.post_data_json["active_ms"]
    )


def test_a_review_is_submitted_and_extended_by_keyboard_alone(page):
    required = judge_the_rest(page, keys="1")
    press(page, "Enter")
    assert len(page.get_by_label("As plain text").input_value().split("; ")) == required
    page.get_by_role("button", name="Judge 25 more").press("Enter")
    assert judge_the_rest(page) == 25
    press(page, "Enter")
    expect(page.locator("#progress-text")).to_have_text("25 of 50 judged")


def test_on_a_phone_the_phrase_and_its_verdicts_fit_one_screen(new_page):
    page = start(new_page(**PHONE))
    for name in ("Accept", "Nonsense"):
        button = page.locator(".verdicts").get_by_role("button", name=name)
        expect(button).to_be_in_viewport(ratio=1)
        button.tap()
    all_saved(page)
    assert stored(page) == ["accept", "nonsense"]
    assert_accessible(page)


def test_without_javascript_the_page_is_a_plain_form(new_page):
    page = new_page(java_script_enabled=False)
    sign_up(page)
    page.get_by_role("button", name="Try the sample paper").click()
    expect(page.locator("#sheet")).to_be_visible()
    for radio in page.get_by_role("radio", name="Too specific").all():
        radio.press("Space")
    page.get_by_role("button", name="Save and submit review").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("submitted")
    assert set(stored(page)) == {"too_specific"}


def test_once_loaded_the_page_works_without_fetching_another_file(page):
    page.route("**/static/**", lambda route: route.abort())
    press(page, "1")
    all_saved(page)
    assert stored(page) == ["accept"]
    expect(page.locator(".verdicts")).to_have_css("display", "grid")


def test_the_list_follows_the_judge(page):
    press(page, *"1" * 15)
    assert page.locator("#phrase-list").evaluate("list => list.scrollTop") > 0
