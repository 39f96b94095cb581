"""A real Chromium, and a real `keyjury serve` for it to visit."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.installation import Installation

# The shell comes first: whole Chromium builds its own toolbars anew for each profile.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
PATIENCE_MS = 90_000  # for busy machines; nothing waits this long when all is well
expect.set_options(timeout=PATIENCE_MS)


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright's event loop runs, Django refuses to query."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)), None),
            args=["--disable-background-networking", "--disable-component-update", "--disable-quic"],
        )
        yield chromium
        chromium.close()


class Site(Installation):
    def start(self, *arguments, **options):
        return super().start("--settings", "tests.browser.settings", *arguments, **options)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One for all the tests of a worker, so each makes its own judges and studies."""
    with Site(tmp_path_factory.mktemp("site")).serving() as installation:
        yield installation


@pytest.fixture
def new_page(browser, site):
    """Open a browser profile of its own. A script error or a CSP violation in it fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        context = browser.new_context(base_url=site.url, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
