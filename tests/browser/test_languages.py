"""A French PDF and a German Word file, from upload through judging to the dashboards."""

import re

from playwright.sync_api import expect

from extractor import registry
from tests.browser import steps
from tests.browser.steps import PHONE, assert_accessible, judge_the_rest
from tests.browser.test_authors_review import go_to
from tests.browser.test_blind_comparison import upload
from tests.foreign_papers import COMPOUND, FRENCH_TITLE, GERMAN_TITLE, french_pdf, german_word_file

STUDY = "/studies/two-languages"


def create_study(admin):
    admin.goto("/studies/new/")
    admin.get_by_label("Title", exact=True).fill("Two languages")
    for language in ("French", "German"):
        admin.get_by_label(language, exact=True).check()
    admin.get_by_label("English", exact=True).uncheck()
    model = registry.default_for(["fr", "de"])
    advice, jury = admin.locator("#language-advice"), admin.locator("[name=chosen][value=jury]")
    expect(advice).to_have_text(f"The extractor is now {model}, the default for French and German.")
    jury.check()
    expect(advice).to_have_text(f"jury cannot rank French and German. Choose {model} in its place.")
    assert_accessible(admin)
    jury.uncheck()
    admin.get_by_label("Every candidate").check()
    admin.get_by_role("button", name="Create study").click()
    expect(admin.get_by_text("The study is saved.")).to_be_visible()


def open_paper(page, name, content):
    steps.sign_up(page, f"{STUDY}/join/")
    expect(page.get_by_text("or text, in French or German.")).to_be_visible()
    page.get_by_role("radio").first.check()
    page.locator("[type=file]").set_input_files(upload(name, content))
    page.locator("form:has([type=file]) .primary").click()
    expect(page.locator("#phrase")).to_be_visible()


def in_language(page, within, language):
    return page.locator(f"{within} [lang={language}]")


def judge(page, language, title, phrases, left_out):
    """`left_out` matches words that only the paper's keywords and references have."""
    expect(in_language(page, "h1", language)).to_have_text(title)
    listed = in_language(page, "#phrase-list", language).all_text_contents()
    assert set(phrases) <= set(listed) and not re.search(left_out, " ".join(listed))
    for phrase in phrases:
        go_to(page, phrase)
        expect(page.locator("#phrase")).to_have_attribute("lang", language)
        expect(in_language(page, "#contexts", language).locator("mark").first).to_be_attached()
    assert_accessible(page)
    page.locator("[data-show=text]").click()
    expect(in_language(page, "#document-pane", language).first).to_have_text(title)
    expect(page.locator("#occurrence-count")).to_have_text(re.compile("Occurrence 1 of [2-9]"))
    page.locator("#correct").click()
    expect(page.locator("#correct-input")).to_have_attribute("lang", language)
    page.keyboard.press("Escape")

    judge_the_rest(page, keys="1")
    page.get_by_role("button", name="Submit review").click()
    expect(page.locator("#keywords")).to_be_visible()
    assert set(phrases) <= set(page.locator(f"#keywords strong[lang={language}]").all_text_contents())
    expect(page.get_by_text(f"{phrases[0]}: in your list")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert_accessible(page)


def test_a_french_pdf_and_a_german_word_file_go_from_upload_to_the_dashboards(site, new_page):
    admin, french, german = new_page(), new_page(), new_page(**PHONE)
    steps.become_admin(admin, site)
    create_study(admin)

    open_paper(french, "archives.pdf", french_pdf())
    whole = ["analyse du discours", "traitement de l'information"]
    judge(french, "fr", FRENCH_TITLE, whole, left_out="boulangerie|urbaine|Mots|Références")
    open_paper(german, "schiffe.docx", german_word_file())
    judge(
        german,
        "de",
        GERMAN_TITLE,
        ["maschinelles Lernen", COMPOUND],
        left_out="Bäcker|Pegel|Schlüssel|Literatur",
    )

    admin.goto(f"{STUDY}/documents/")
    expect(admin.locator("li", has=admin.locator("h3[lang=de]"))).to_contain_text("words · German")
    admin.goto(f"{STUDY}/results/")
    steps.wait_for_charts(admin)
    expect(admin.locator("#by-language")).to_contain_text("German")
    admin.locator(".filters summary").click()
    admin.get_by_label("Language", exact=True).select_option(label="French")
    admin.get_by_role("button", name="Apply").click()
    expect(admin).to_have_url(re.compile("language=fr"))
    expect(admin.locator(".filters summary")).to_contain_text("French")
    admin.goto(admin.url.replace("/results/", "/results/phrases/"))
    assert set(whole) <= set(admin.locator(".phrase-entry h3[lang=fr]").all_text_contents())
    expect(admin.locator("[lang=de]")).to_have_count(0)
    admin.goto(f"{STUDY}/results/phrases/?language=de")
    assert "maschinelles Lernen" in admin.locator(".phrase-entry h3[lang=de]").all_text_contents()
