"""A researcher's way through the dashboards and the offline report."""

from playwright.sync_api import expect

from analysis.study.offline import study_report
from tests.analysis.study.worked_example import crossed_study, worked_example
from tests.browser.conftest import PATIENCE_MS
from tests.browser.steps import PHONE, assert_accessible, become_admin, wait_for_charts

MARKUP = "<b>y</b>"


def click_bar(page, section, index):
    """A chart's bars lie under a sheet that takes the pointer."""
    bar = page.locator(f"#{section} .bars .point path").nth(index)
    bar.scroll_into_view_if_needed()
    bar.hover(force=True)
    expect(page.locator(f"#{section} .hovertext")).to_be_visible()
    bar.click(force=True)


def test_from_a_bar_to_its_phrases_to_a_marked_cause(new_page, site, tmp_path):
    site.output("import", worked_example().write(tmp_path / "example.zip"))
    page = new_page()
    become_admin(page, site)
    page.goto("/studies/example/results/")
    wait_for_charts(page)
    assert_accessible(page)
    with page.expect_download() as image:
        page.get_by_role("button", name="PNG: Accept ratio by rank decile").click()
    assert image.value.path().read_bytes().startswith(b"\x89PNG")
    with page.expect_download() as table:
        page.get_by_role("link", name="CSV: Accept ratio by rank decile").click()
    assert "1,6,3,3,0.5" in table.value.path().read_text(encoding="utf-8")

    page.get_by_role("link", name="Rejections").click()
    wait_for_charts(page)
    click_bar(page, "reasons", 2)
    expect(page.get_by_role("heading", name="Phrases rejected as nonsense")).to_be_visible()
    page.get_by_role("group", name="Cause of “graph”").get_by_label("Sentence boundary").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save causes").click()
    expect(page.get_by_text("Saved the cause of 1 rejection.")).to_be_visible()

    phone = new_page(**PHONE, color_scheme="dark", storage_state=page.context.storage_state())
    phone.goto("/studies/example/results/rejections/?document_format=text")
    wait_for_charts(phone)
    expect(phone.locator("#causes .result-value").first).to_have_text("100.0%")
    assert_accessible(phone)
    phone.get_by_role("link", name="Export").click()
    assert_accessible(phone)


def test_the_report_works_offline_and_keeps_markup_as_text(browser, tmp_path):
    draft = crossed_study(lambda name, judge, document: 3 + judge, extractors=("x", MARKUP))
    study_report(draft.selection(tmp_path)).write(tmp_path / "report.html")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri(), timeout=PATIENCE_MS)
        wait_for_charts(page)
        expect(page.locator("#precision .ytick", has_text=MARKUP)).to_be_visible()
        click_bar(page, "precision", 1)
        expect(page.get_by_role("heading", name=f"Phrases from {MARKUP} in the top 10")).to_be_visible()
