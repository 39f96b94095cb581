"""What the site's build cannot check."""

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
