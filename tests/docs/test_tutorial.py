"""The tutorial's commands, read from its page and run in order. A simulated judge plays the reader."""

import json
import re
import shlex
import subprocess
import sys
import zipfile
from statistics import fmean
from types import SimpleNamespace

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.conftest import ROOT
from tests.installation import MANAGE, Installation, wait_for

pytestmark = pytest.mark.installation

PAGE = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
PAPERS = 3
# The test's own environment and server take the place of these.
INSTALLING = ["make run\n", "source .venv/bin/activate\n"]


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def type_in(commands, site, folder):
    keyjury = f'keyjury() {{ {shlex.join([sys.executable, str(MANAGE)])} "$@"; }}\n'
    finished = subprocess.run(
        ["bash", "-euc", keyjury + "".join(commands)],
        cwd=folder,
        env=site.environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def is_accepted(phrase):
    return len(phrase.replace("-", " ").split()) == 2


def become_admin(browser, site):
    form = browser.get(site.admin_link)
    password = "a long enough phrase"
    fields = {"new_password1": password, "new_password2": password}
    token = BeautifulSoup(form.text, "lxml").select_one("[name=csrfmiddlewaretoken]")["value"]
    browser.post(form.url, data={**fields, "csrfmiddlewaretoken": token}).raise_for_status()


def judge_every_paper(site):
    with httpx.Client(base_url=f"{site.url}/api/v1/", trust_env=False, timeout=120) as api:
        joined = api.post("studies/first/join/", json={"consent": True}).raise_for_status()
        api.headers["Authorization"] = f"Token {joined.json()['token']}"
        for _ in range(PAPERS):
            document = wait_for(lambda: (answer := api.post("studies/first/next/")).content and answer.json())
            for phrase in document["phrases"]:
                verdict = "accept" if is_accepted(phrase["text"]) else "too_specific"
                api.put(f"phrases/{phrase['id']}/judgment/", json={"verdict": verdict}).raise_for_status()
            api.post(f"documents/{document['id']}/submit/").raise_for_status()


@pytest.fixture(scope="module")
def followed(tmp_path_factory):
    """What the reader has at the end: the output, the pages linked to, the report and the export's rows."""
    folder = tmp_path_factory.mktemp("checkout")
    (folder / "fixtures").symlink_to(ROOT / "fixtures")
    before, after = (blocks(part, "sh") for part in re.split(r"## \d\. Judge\n", PAGE))
    assert before[: len(INSTALLING)] == INSTALLING
    with (
        Installation(folder).serving() as site,
        httpx.Client(base_url=site.url, follow_redirects=True, trust_env=False, timeout=120) as browser,
    ):
        become_admin(browser, site)
        printed = type_in(before[len(INSTALLING) :], site, folder)
        judge_every_paper(site)
        type_in(after, site, folder)
        paths = re.findall(r"<http://127\.0\.0\.1:8000(/\S*)>", PAGE)
        pages = {path: browser.get(path).raise_for_status().text for path in paths}
    report = (folder / "tutorial" / "first" / "report.html").read_text("utf-8")
    with zipfile.ZipFile(folder / "tutorial" / "first.zip") as export:
        rows = [json.loads(line) for line in export.read("judgments.jsonl").splitlines()]
    return SimpleNamespace(printed=printed, pages=pages, report=report, rows=rows)


def precision_chart(page):
    """The comparison's sentence, and its bars as plotly gets them."""
    section = BeautifulSoup(page, "lxml").select_one("#precision")
    [bars] = json.loads(section.select_one(".result-figure").string)["data"]
    assert bars["type"] == "bar"
    return section.select_one(".result-finding").text, bars


def test_the_output_on_the_page_is_what_the_commands_print(followed):
    [shown] = blocks(PAGE, "text")
    assert shown in followed.printed


def test_the_chart_has_each_extractors_share_of_accepted_phrases(followed):
    phrases = {
        model: [row["phrase"] for row in followed.rows if row["extractor"] == model]
        for model in ("jury", "textrank")
    }
    assert [len(listed) for listed in phrases.values()] == [10 * PAPERS] * 2
    expected = {model: fmean(map(is_accepted, listed)) for model, listed in phrases.items()}
    assert len(set(expected.values())) == 2
    for page in (followed.pages["/studies/first/results/comparison/"], followed.report):
        sentence, bars = precision_chart(page)
        assert dict(zip(bars["y"], bars["x"], strict=True)) == pytest.approx(expected)
        assert "too few documents to tell" in sentence.lower()


def test_the_demo_is_marked_as_simulated_and_its_bars_have_intervals(followed):
    page = followed.pages["/studies/demo/results/comparison/"]
    _, bars = precision_chart(page)
    assert "Simulated" in page
    assert set(bars["y"]) == {"mprank", "positionrank", "textrank", "authors (reference)"}
    assert all(width > 0 for width in bars["error_x"]["array"])
