"""The table of verdicts. Modules read it on import, so more rows need an interpreter of their own."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from analysis.study.verdicts import VERDICT_TABLE
from analysis.study.vocabulary import VERDICTS

WITH_MORE_ROWS = """
import sys
from pathlib import Path
from analysis.study import verdicts
verdicts.VERDICT_TABLE += (
    verdicts.VerdictRow("wrong_form", "Badly worded", "", "reject", "w", "#123456", "#abcdef"),
    verdicts.VerdictRow("unsure", "Cannot tell", "", "neither", "t", "#222222", "#dddddd"),
)
assert not {"django", "numpy", "pandas"} & set(sys.modules)

from analysis.study.datasheet import datasheet
from analysis.study.offline import study_report
from analysis.study.results import results_json
from tests.analysis.study.worked_example import Draft

folder, draft = Path(sys.argv[1]), Draft()
draft.document("d", 100, {"x": ["a", "b", "c", "d"], "y": ["a"]})
for judge, last in (("judge-1", "unsure"), ("judge-2", "nonsense")):
    draft.judge(judge)
    draft.review(judge, "d", {"a": "accept", "b": "wrong_form", "c": "accept", "d": last})
selection = draft.selection(folder)
(folder / "results.json").write_text(results_json(selection), "utf-8")
(folder / "datasheet.md").write_text(datasheet(selection), "utf-8")
study_report(selection).write(folder / "report.html")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    subprocess.run([sys.executable, "-c", WITH_MORE_ROWS, folder], cwd=Path(__file__).parents[3], check=True)
    return folder


def test_the_codes_that_digests_hold_stay():
    assert VERDICTS[:4] == ("accept", "too_general", "too_specific", "nonsense")


def test_each_letter_is_free_on_the_judging_page():
    letters = [*(verdict.letter for verdict in VERDICT_TABLE), *"uzcd"]
    assert len(set(letters)) == len(letters)


@pytest.mark.slow
def test_a_new_reject_reason_reaches_the_numbers_the_charts_and_the_export(folder):
    numbers = json.loads((folder / "results.json").read_text("utf-8"))
    assert (numbers["reasons"]["wrong_form"], numbers["reason_shares"]["wrong_form"]["share"]) == (2, 2 / 3)
    report = (folder / "report.html").read_text("utf-8")
    assert all(text in report for text in ("Phrases rejected as badly worded", "#123456", "#abcdef"))
    assert "too specific, nonsense or badly worded." in (folder / "datasheet.md").read_text("utf-8")
    assert b"too_specific, nonsense or wrong_form." in zipfile.ZipFile(folder / "draft.zip").read(
        "codebook.md"
    )


@pytest.mark.slow
def test_a_verdict_that_counts_as_neither_moves_no_score(folder):
    numbers = json.loads((folder / "results.json").read_text("utf-8"))
    assert [numbers[name] for name in ("judged", "accepted", "rejected", "accept_ratio")] == [8, 4, 3, 4 / 7]
    assert numbers["extractors"]["x"]["precision_at_10"] == pytest.approx((2 / 3 + 2 / 4) / 2)
    assert (numbers["agreement"]["phrases"], numbers["agreement"]["observed"]) == (3, 1)
