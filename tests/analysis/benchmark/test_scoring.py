"""From predictions files to a leaderboard's numbers, sections and files."""

import csv
import json

import pytest

from analysis.benchmark import outputs, runner, writing
from analysis.benchmark.evaluation import Settings
from analysis.benchmark.runner import Options
from analysis.benchmark.sections import sections
from tests.analysis.benchmark.samples import record, write_dataset, write_lines, write_predictions


@pytest.fixture
def board(tmp_path):
    """Gold: tides has 3 phrases (1 absent), bees 2, bread 4 (1 absent)."""
    files = [
        write_predictions(
            tmp_path / "mprank.jsonl",
            tides=["Tidal turbines", "growth", "renewable energy", "salt water"],
            bees=["honey bees", "flowers"],
            stranger=["x"],
        ),
        write_predictions(tmp_path / "tfidf.jsonl", tides=["tidal turbine"], bees=["flowers"], bread=[]),
    ]
    return runner.score(write_dataset(tmp_path / "topics"), files, Options())


def numbers(board):
    return outputs.as_json(board, board.evaluations[0])


def table(board, name):
    [section] = [section for section in sections(board) if section.id == name]
    return [[cell.value for cell in row] for row in section.table.shown()]


def test_a_missing_prediction_counts_as_zero_and_is_reported_as_is_an_unknown_id(board):
    found = numbers(board)
    assert found["f_at_10"] == pytest.approx(100 * (4 / 7 + 1 / 2 + 0) / 3)
    assert found["map"] == pytest.approx(100 * ((1 + 2 / 3) / 3 + 1 / 2 + 0) / 3)
    assert (found["documents"], found["missing_ids"], found["unknown_ids"]) == (3, ["bread"], ["stranger"])
    assert "score zero: 1 (bread)" in board.remarks()[0]


def test_present_and_absent_gold_are_scored_apart(board):
    found = numbers(board)
    assert found["present_f_at_10"] == pytest.approx(100 * (2 / 5 + 1 / 2 + 0) / 3)
    assert found["absent_recall_at_10"] == pytest.approx(100 * (1 + 0) / 2)


def test_schutzs_scores_pool_over_documents(board):
    found = numbers(board)
    assert list(found["matches"].values()) == [2, 1, 0, 0, 1, 2]
    assert found["fair"] == pytest.approx({"precision": 100 * 3.0 / 6, "recall": 100 * 3.0 / 9})
    assert found["ratios"]["none"] == pytest.approx({"prediction": 100 * 2 / 6, "target": 100 * 5 / 9})


def test_matches_by_position_and_length(board):
    assert table(board, "match-positions")[0] == ["mprank", "Full", *"1000010000"]
    assert table(board, "cumulative-matches")[0][1:] == ["0.67"] * 2 + ["1.00"] * 3 + ["1.33"] * 5
    assert sorted(row[2:4] for row in table(board, "by-length")) == [
        ["2.0", "2.0"],
        ["3.0", "4.0"],
        ["4.0", "0.0"],
    ]


def test_phrases_in_common_are_compared_by_stem(board):
    assert table(board, "in-common") == [["mprank", "–", "0.7"], ["tfidf", "0.7", "–"]]


def test_models_are_tested_against_the_baseline(board):
    [test] = [test for test in board.comparisons if test.metric == "f_at_10"]
    assert (test.model, test.baseline, test.wins, test.ties, test.losses) == ("mprank", "tfidf", 2, 1, 0)


def test_scores_by_kind_of_gold_and_documents_without_gold(tmp_path):
    rows = [
        record("bees", keyphrases={"author": ["bees"], "reader": ["hives"]}),
        record("tides", keyphrases={"author": [], "reader": ["tides"]}),
    ]
    found = write_predictions(tmp_path / "p.jsonl", bees=["bee"], tides=["tide"])
    board = runner.score(write_lines(tmp_path / "gold.jsonl", rows), [found], Options())
    assert table(board, "kinds") == [["p", "100.0", "0.0", "100.0", "0.0"]]
    assert board.remarks() == ['p: Documents without "author" gold, which cannot be scored: 1 (tides).']


def test_the_signature_changes_with_the_data_and_every_setting(tmp_path):
    found = write_predictions(tmp_path / "p.jsonl", bees=["bee"])

    def signature(gold=("bees",), kind=None, **settings):
        path = write_lines(tmp_path / "g.jsonl", [record("bees", keyphrases={"a": gold, "b": gold})])
        return runner.score(path, [found], Options(kind, Settings(**settings))).evaluations[0].signature

    changes = [
        {},
        {},
        {"gold": ["x"]},
        {"kind": "b"},
        {"top": 5},
        {"weights": (1,) * 5},
        {"cutoffs": (8, 10)},
    ]
    assert len({signature(**change) for change in changes}) == len(changes) - 1


def test_published_figures_stand_only_beside_the_papers_dataset_and_gold(tmp_path):
    rows = [record("bees", keyphrases={"indexer": ["bees"], "controlled": ["insects"]})]
    gold, found = (
        write_lines(tmp_path / "Inspec/test.jsonl", rows),
        write_predictions(tmp_path / "embedrank.jsonl", bees=["bee"]),
    )
    board = runner.score(gold, [found], Options())
    assert (numbers(board)["published_f_at_10"], numbers(board)["published_map"]) == (35.6, 32.5)
    assert table(board, "originals") == [["EmbedRank", "F@10", "37.1", "35.6", "100.0"]]
    assert numbers(runner.score(gold, [found], Options("controlled")))["published_f_at_10"] is None


def test_names_stay_text_in_every_file(tmp_path):
    name = "=1+1 <img src=x> 50%_&"
    board = runner.score(
        write_dataset(tmp_path / "d"), [write_predictions(tmp_path / f"{name}.jsonl")], Options()
    )
    writing.write([board], tmp_path / "out")
    content = {path.name: path.read_text(encoding="utf-8-sig") for path in (tmp_path / "out").iterdir()}
    assert (tmp_path / "out/results.csv").read_bytes().startswith(b"\xef\xbb\xbf")  # for Excel
    [row] = csv.DictReader(content["results.csv"].splitlines())
    assert list(row.items())[:3] == [("dataset", "d"), ("model", f"'{name}"), ("documents", "3")]
    assert json.loads(content["results.jsonl"])["model"] == name
    assert r"50\%\_\&" in content["results.tex"]
    assert "<img src=x>" not in content["report.html"]


@pytest.mark.corpus
def test_schutzs_released_predictions_give_the_reference_counts(shared):
    release = shared / "datasets/published/schutz2008_predictions.jsonl.gz"
    found = numbers(runner.score(release, [release], Options()))
    assert list(found["matches"].values()) == [2065, 860, 201, 489, 316, 48894]
    recalls = [found[name]["recall"] for name in ("strict", "fair", "relaxed")]
    assert recalls == pytest.approx([29.79, 45.19, 56.72], abs=0.005)
