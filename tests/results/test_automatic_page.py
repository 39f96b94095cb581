"""The page "Automatic against human" in the web application, and on real verdicts."""

import threading

import pytest
from pytest import approx

from analysis.study import similarities
from analysis.study.results import results
from analysis.study.selection import Selection
from studyapp.lifecycle.outside_verdicts import import_verdicts
from studyapp.results import encoding
from studyapp.results.frames import study_data
from tests.results.test_dashboards import API, RESULTS, visit


@pytest.fixture(autouse=True)
def _nothing_is_stored(monkeypatch, tmp_path):
    monkeypatch.setenv("KEYJURY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(similarities, "_failures", {})


def test_no_page_waits_long_for_the_encoder_and_no_other_starts_it(researcher, monkeypatch):
    started, finish = [], threading.Event()
    monkeypatch.setattr(encoding, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(encoding, "_in_a_child", lambda *_: started.append(1) or finish.wait(60))
    try:
        visit(researcher, RESULTS)
        visit(researcher, RESULTS + "phrases/?with_gold=true")
        assert not started
        assert "The encoder is at work" in visit(researcher, RESULTS + "gold/").text
        assert "The encoder is at work" in researcher.get(API).json()["gold"]["semantic_missing"]
    finally:
        finish.set()
    with encoding._at_work:
        assert len(started) == 1


@pytest.mark.slow
def test_the_page_tells_why_the_encoder_failed_in_its_own_process(researcher, monkeypatch, tmp_path):
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("damaged")
    monkeypatch.setenv("KEYJURY_ENCODER", str(tmp_path))
    monkeypatch.setattr(encoding, "WAIT_SECONDS", 200)
    page = visit(researcher, RESULTS + "gold/")
    assert page.select_one(".pills [aria-current]").text == "Automatic against human"
    assert "Fetch them again" in page.select_one("#which-score").text


@pytest.mark.corpus
def test_on_termith_exact_matching_misses_most_accepted_phrases_and_reverses_a_pair(db, shared, monkeypatch):
    folder = shared / "datasets" / "termith"
    study = import_verdicts(folder / "verdicts.csv", folder, ["appropriate"], [], None)
    monkeypatch.setenv("KEYJURY_ENCODER", "none")
    gold = results(Selection(study_data(study)))["gold"]
    assert gold["exact_misses"] == approx(0.64, abs=0.01)
    # A little above the reference values, which tell "étude" from the gold's "Etude".
    assert [each["exact"] for each in gold["extractors"].values()] == approx([0.181, 0.177, 0.165], abs=0.004)
    people, exact = (
        next(pair for pair in pairs if (pair["first"], pair["second"]) == ("topicrank", "tfidf"))
        for pairs in (gold["pairs"], gold["scores"]["exact"]["pairs"])
    )
    assert people["corrected_p"] < 0.05
    assert (people["difference"], exact["difference"]) == approx((0.024, -0.012), abs=0.002)
    assert exact["order"].endswith("reversed")
