"""The offline report and the download for a paper."""

import io
import json
import zipfile

import pytest
from bs4 import BeautifulSoup

from analysis.fonts import font_preamble
from analysis.study.datasheet import datasheet
from analysis.study.offline import study_report
from analysis.study.paper import paper_zip
from extractor.errors import KeyjuryError
from tests.analysis.study.worked_example import A, Draft, worked_example


def page(selection):
    return BeautifulSoup(study_report(selection).html(), "lxml")


@pytest.mark.slow
def test_every_count_in_the_report_leads_to_that_many_phrases(tmp_path):
    report = page(worked_example().selection(tmp_path))
    links = [link for link in report.select("td a") if link.text.isdigit()]
    links = [link for link in links if not link.find_parent(id="runs-per-judge")]  # those count judges
    assert len(links) > 40
    for link in links:
        assert len(report.select(f"{link['href']} tbody tr")) == int(link.text), link["href"]


def test_one_extractor_and_one_judge_a_document_give_a_simple_report(tmp_path):
    draft = Draft(extractors=("x",))
    draft.judge("judge-1")
    draft.document("d", 100, {"x": ["a"]})
    draft.review("judge-1", "d", {"a": A})
    report = page(draft.selection(tmp_path))
    assert [link.text for link in report.select("nav a")] == ["Overview", "Rejections", "Judges"]
    assert "Schutz 2008, 2,001\\u201310,000 words: 49.4%" in report.select_one("#by-length script").text
    assert "judges saw a core list of 0.66 × √words" in report.select_one("#by-length").text


def test_a_study_without_verdicts_has_a_report_that_says_so_and_no_paper(tmp_path):
    selection = Draft().selection(tmp_path)
    assert "No verdict counts yet" in page(selection).text
    with pytest.raises(KeyjuryError, match="No verdict counts yet"):
        paper_zip(selection)


@pytest.mark.slow
def test_the_paper_download_has_figures_tables_and_numbers_all_marked_if_simulated(tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(paper_zip(worked_example(simulated=True).selection(tmp_path))))
    assert archive.read("figures/by-decile.pdf").startswith(b"%PDF")
    assert archive.read("figures/differences.png").startswith(b"\x89PNG")
    assert r"y & 2 & 12.5\% & -- & 2.0 & " in archive.read("tables/precision.tex").decode()
    assert archive.read("methods.txt").decode().startswith("The judgments were simulated by a program. We")
    assert r"95\% intervals" in archive.read("methods.tex").decode()
    assert json.loads(archive.read("results.json"))["accept_ratio"] == 6 / 13
    texts = [name for name in archive.namelist() if not name.startswith("figures/")]
    assert all(b"simulated" in archive.read(name).lower() for name in texts)


def test_the_datasheet_answers_what_the_study_knows_and_leaves_the_rest_open(tmp_path):
    sheet = datasheet(worked_example().selection(tmp_path))
    for fact in (
        "4 signed up; 2 gave verdicts that count.",
        "Excluded judge-3: Failed the check.",
        "Checks passed: 1 of 2.",
        "Active seconds a review: mean 18, median 20, range 4 to 30.",
        "The last version agreed to by 2 judges.",
        "> You agree.",
        "- [ ] Were judges paid?",
    ):
        assert fact in sheet


def test_a_list_in_the_report_has_every_extractors_rank(tmp_path):
    report = page(worked_example().selection(tmp_path))
    rows = [[cell.text for cell in row.select("th, td")] for row in report.select("[id^=phrases-] tbody tr")]
    assert ["cell", "Too general", "2", "1"] in rows


def test_names_in_other_scripts_get_a_preamble_that_every_engine_takes():
    assert font_preamble("Müller & Søren") == r"\usepackage[T1]{fontenc}"
    wide = font_preamble("模型")
    assert r"\usepackage{fontspec}" in wide
    assert r"\DeclareUnicodeCharacter{6A21}" in wide
