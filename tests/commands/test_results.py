"""`keyjury demo`, `export` and `report`, as a user runs them."""

import json
import zipfile

import pandas as pd
import pytest

from studyapp.core.refusals import Refused
from studyapp.demo.study import existing_demo
from studyapp.models import Study
from tests.analysis.study.worked_example import worked_example


def test_the_demo_shows_everything_and_its_report_agrees_with_plain_pandas(keyjury, tmp_path):
    assert keyjury("demo").returncode == 0
    assert "here already" in keyjury("demo").stderr
    assert keyjury("export", "demo", "--out", tmp_path / "demo.zip").returncode == 0
    assert keyjury("report", tmp_path / "demo.zip", "--out", tmp_path / "report").returncode == 0

    numbers = json.loads((tmp_path / "report" / "results.json").read_text(encoding="utf-8"))
    assert numbers["simulated"] and numbers["excluded"] == 1 and numbers["gold"]["documents"] == 12
    assert numbers["gold"]["scores"]["exact"]["tau_interval"] and numbers["gold"]["recommended"] is None
    assert 0.2 < numbers["agreement"]["alpha"] < 0.8
    assert any(judge["flags"] for judge in numbers["by_judge"])
    assert "Simulated. A program" in (tmp_path / "report" / "report.html").read_text(encoding="utf-8")

    with zipfile.ZipFile(tmp_path / "demo.zip") as archive:
        rows = pd.read_csv(archive.open("judgments.csv")).query("counted")
    rows["accepted"] = rows["verdict"] == "accept"
    assert numbers["accept_ratio"] == pytest.approx(rows.drop_duplicates("judgment_id")["accepted"].mean())
    assert [entry["judged"] for entry in numbers["by_decile"]] == rows.groupby("decile").size().tolist()
    by_review = rows.query("rank <= 10").groupby(["extractor", "document", "judge"])["accepted"].mean()
    precisions = by_review.groupby(level=[0, 1]).mean().groupby(level=0).mean().to_dict()
    assert len(precisions) == 4
    assert {name: each["precision_at_10"] for name, each in numbers["extractors"].items()} == pytest.approx(
        precisions
    )


def test_the_demo_leaves_a_real_study_of_its_name_alone(db):
    Study.objects.create(slug="demo")
    with pytest.raises(Refused, match="A real study"):
        existing_demo()


def test_a_report_takes_filters_and_refuses_an_unknown_extractor(keyjury, tmp_path):
    path = worked_example().write(tmp_path / "study.zip")
    keyjury("report", path, "--out", tmp_path, "--extractor", "y", "--authored", "false")
    assert json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))["judged"] == 2
    refusal = keyjury("report", path, "--out", tmp_path, "--extractor", "z")
    assert refusal.returncode != 0
    assert refusal.stderr == "keyjury: The study has no extractor “z”. Choose from: x, y.\n"
