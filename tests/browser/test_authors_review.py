"""An author with their own PDF: saying more than a verdict, seeing the paper, and taking keywords away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import PHONE, all_saved, assert_accessible, judge_the_rest, press, stored
from tests.browser.test_blind_comparison import upload
from tests.invented_paper import PAPER, TITLE

SELECT = """words => {
    const blocks = [...document.querySelectorAll("#document-pane .document > *")];
    const node = blocks.find((block) => block.textContent.includes(words)).firstChild;
    const start = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def look(page):
    """In the light and in the dark."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)


def button(page, name):
    return page.get_by_role("button", name=name)


def open_paper(page):
    steps.sign_up(page)
    expect(page.get_by_role("radio").first).to_be_in_viewport()
    look(page)
    page.get_by_role("radio").first.check()
    page.locator("[type=file]").set_input_files(upload("tides.pdf", PAPER))
    page.locator("form:has([type=file]) .primary").click()
    expect(page.locator("#phrase")).to_be_visible()
    return page


def go_to(page, phrase):
    page.locator("[data-show=list]").click()
    page.locator(
        "#phrase-list button", has=page.get_by_text(re.compile(f"^{phrase}$", re.IGNORECASE))
    ).click()


def added(page):
    document = re.search(r"/documents/[^/]+/", page.url)[0]
    return [each["text"] for each in page.request.get(f"/api/v1{document}").json()["added"]]


def test_by_keyboard_all_three_survive_a_lost_connection_and_a_reload(new_page):
    page = open_paper(new_page())
    go_to(page, "tidal turbines")
    page.route("**/api/**", lambda route: route.abort())
    press(page, "e")
    page.keyboard.type(" at sea")
    look(page)
    press(page, "Enter", "m")
    page.keyboard.type("rotor bl")
    look(page)
    press(page, "Enter", "1", "+")
    page.keyboard.type("ocean energy")
    press(page, "Enter")
    page.reload()
    go_to(page, "tidal turbines")
    expect(page.locator("#amendments")).to_have_text(
        "Your wording: “tidal turbines at sea”. Same as “rotor blades”."
    )
    assert stored(page) == added(page) == []
    page.unroute_all()
    all_saved(page)
    assert (stored(page, "correction"), added(page)) == (["tidal turbines at sea"], ["ocean energy"])
    assert all(stored(page, "same_as"))

    press(page, "+")
    page.keyboard.type("Rotor Blade")
    press(page, "Enter")
    expect(page.locator("#phrase")).to_have_text("rotor blades")
    expect(page.locator("#told")).to_contain_text("is in your list already")
    press(page, "1")
    judge_the_rest(page, "23")
    expect(page.get_by_role("heading", name="Is a keyphrase missing?")).to_be_visible()
    look(page)
    button(page, "Submit review").click()
    expect(page.get_by_label("As plain text")).to_have_value("ocean energy; rotor blades")
    button(page, "Move “rotor blades” up").press("Enter")
    page.reload()
    expect(page.get_by_label("As LaTeX")).to_have_value(r"\keywords{rotor blades, ocean energy}")
    look(page)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_the_paper_stays_in_view_with_the_phrase_and_the_verdicts(new_page, device):
    page = open_paper(new_page(**device))
    go_to(page, "tidal turbines")
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    for tab, shown in (("text", "#document-pane"), ("page", "#page-pane .current")):
        page.locator(f"[data-show={tab}]").click()
        expect(page.locator("#occurrence-count")).to_have_text("Occurrence 1 of 7")
        for part in (shown, "#phrase", ".verdicts"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
        look(page)
    button(page, "Previous occurrence").click()
    expect(page.locator("#page-state")).to_have_text("Page 2 of 2")

    page.locator("[data-show=text]").click()
    page.evaluate(SELECT, "smooth coating on the rotor")
    button(page, "Add “smooth coating on the rotor”").click()
    button(page, "Correct").click()
    page.get_by_label("The wording that you would use").fill("tidal stream turbines")
    button(page, "Use this wording").click()
    look(page)
    page.locator("[data-verdict]").first.click()
    all_saved(page)
    assert (stored(page, "correction"), added(page)) == (
        ["tidal stream turbines"],
        ["smooth coating on the rotor"],
    )
    button(page, "Add a phrase").click()
    look(page)
    button(page, "Remove “smooth").click()
    all_saved(page)
    assert added(page) == []


def test_staff_try_two_extractors_on_a_file(new_page, site):
    page = new_page()
    page.goto("/studies/main/")
    look(page)
    steps.become_admin(page, site)
    page.goto("/studies/")
    look(page)
    page.get_by_role("link", name="Try", exact=True).click()
    look(page)
    page.locator("[type=file]").set_input_files(upload("tides.pdf", PAPER))
    button(page, "Show the phrases").click()
    page.locator(".lists a", has_text=re.compile("^rotor blades$")).first.click()
    expect(page.locator("mark.chosen").first).to_be_in_viewport()
    look(page)
    page.set_viewport_size(PHONE["viewport"])
    look(page)
