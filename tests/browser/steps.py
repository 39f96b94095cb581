"""What people do in a browser, as functions."""

import re
import uuid

from axe_playwright_python.sync_playwright import Axe, AxeResults
from playwright.sync_api import expect

PASSWORD = "a long enough phrase"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def assert_accessible(page):
    """No WCAG 2.1 AA violation that axe-core can find, and no sideways scrolling."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script}; null")
    rules = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}}
    options = {**rules, "reporter": "no-passes", "resultTypes": ["violations"], "preload": False}
    results = AxeResults(page.evaluate("options => axe.run(options)", options))
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def sign_up(page, join_url="/studies/main/join/"):
    name = f"judge-{uuid.uuid4().hex[:6]}"
    page.goto(join_url)
    page.get_by_label("agree to take part").check()
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up and start").click()
    return name


def sign_in(page, name):
    """Fill in the sign-in page, which is open already."""
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def become_admin(page, site):
    """Follow the first admin's link, or sign in if it has been used."""
    page.goto(site.admin_link)
    if page.get_by_label("New password again").count():
        page.get_by_label("New password", exact=True).fill(PASSWORD)
        page.get_by_label("New password again").fill(PASSWORD)
        page.get_by_role("button", name="Save and sign in").click()
    else:
        page.goto("/sign-in/")
        sign_in(page, "admin")
    expect(page.get_by_role("link", name="New study")).to_be_visible()


def open_sample(page):
    page.get_by_role("button", name="Try the sample paper").click()
    expect(page.locator("#phrase")).to_be_visible()


def start(page):
    page.judge = sign_up(page)
    open_sample(page)
    return page


def stored(page, field="verdict"):
    """What the server holds for the judged phrases, in the judge's order."""
    document = re.search(r"/documents/[^/]+/", page.url)[0]
    phrases = page.request.get(f"/api/v1{document}").json()["phrases"]
    return [phrase[field] for phrase in phrases if phrase["verdict"]]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def all_saved(page):
    expect(page.locator("#save-state")).to_have_text("All saved")


def judge_the_rest(page, keys="1234"):
    """Press the keys in turn until the list is done, and wait until all is saved."""
    expect(page.locator("#judging")).to_be_visible()
    pressed = 0
    while page.locator("#question").is_visible():
        page.keyboard.press(keys[pressed % len(keys)])
        pressed += 1
    expect(page.locator("#save-state")).to_have_text("All saved")
    return pressed


def wait_for_charts(page):
    expect(page.locator(".result").first).to_be_visible()
    expect(page.locator("[data-image][hidden]")).to_have_count(0)
