"""What the site's build cannot check."""

import re
import tomllib

import pytest
import yaml

from tests.conftest import ROOT

PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md")}


def test_a_page_that_uses_the_datasets_folder_links_to_its_definition():
    using = {name for name, text in PAGES.items() if "$DATASETS" in text} - {"datasets.md"}
    assert {name for name in using if "[`$DATASETS`](datasets.md#" not in PAGES[name]} == set()


@pytest.mark.parametrize("key", ["version", "license", "keywords"])
def test_the_citation_agrees_with_the_package(key):
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))
    assert citation[key] == tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"][key]


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_links_work_in_the_repository_too(page):
    """The site has the top-level pages in another place, and lacks the README."""
    for path, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path
        assert target.is_file(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
