"""`keyjury benchmark`, `score` and `datasets`, as a researcher types them."""

import csv
import json

import pytest
from django.core.management import call_command

from tests.analysis.benchmark.samples import tagged_record, write_dataset, write_lines, write_predictions


@pytest.fixture
def command(capsys):
    def run(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr()

    return run


def test_benchmark_writes_scores_and_predictions_that_score_agrees_with(command, tmp_path):
    dataset, out = write_dataset(tmp_path / "topics"), tmp_path / "out"
    run = command("benchmark", dataset, "--model", "firstphrases", "kea", "--model", "mprank", "--out", out)
    assert "F@10" in run.out
    assert "3 of 3 documents" in run.err
    with (out / "results.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert list(rows[0])[:5] == ["dataset", "model", "documents", "f_at_10", "map"]
    assert [row["model"] for row in rows] == ["firstphrases", "kea", "mprank"]
    assert "Phrases in common" in (out / "report.html").read_text(encoding="utf-8")

    found = out / "predictions/topics/mprank.jsonl"
    scored = json.loads(command("score", "--gold", dataset, "--predictions", found, "--format", "json").out)
    assert scored["f_at_10"] == pytest.approx(float(rows[2]["f_at_10"]), abs=1e-4)
    assert scored["f_at_10"] > 20


def test_score_takes_weights_and_warns_of_missing_predictions_on_standard_error(command, tmp_path):
    found = write_predictions(tmp_path / "mine.jsonl", bees=["bees", "wild pollinators", "x", "y"])
    arguments = [
        "--predictions",
        found,
        "--format",
        "json",
        "--weights",
        "1,0.5,0,0,0",
        "--top",
        "3",
        "--k",
        "2",
    ]
    run = command("score", "--gold", write_dataset(tmp_path / "topics"), *arguments)
    scores = json.loads(run.out)
    assert scores["fair"] == pytest.approx({"precision": 50, "recall": 100 * 1.5 / 9})
    assert scores["f_at_2"] == pytest.approx(50 / 3)
    assert "score zero: 2 (tides, bread)" in run.err


def test_a_malformed_record_is_one_line_on_standard_error(keyjury, tmp_path):
    (tmp_path / "d.jsonl").write_text("{oops\n")
    run = keyjury("benchmark", tmp_path / "d.jsonl", "--model", "textrank", "--out", tmp_path / "out")
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 1)
    assert "d.jsonl, line 1" in run.stderr


def test_datasets_lists_the_nine(command):
    names = [line.split()[0] for line in command("datasets").out.splitlines()[2:]]
    assert names == [
        "pubmed",
        "acm",
        "semeval2010",
        "inspec",
        "www",
        "kp20k",
        "duc2001",
        "kpcrowd",
        "kptimes",
    ]


def test_datasets_counts_words_keyphrases_and_absent_gold(command, tmp_path):
    rows = [tagged_record("1", ["red apples"], ["red apple", "pear"]), tagged_record("2", ["a", "b"], ["a"])]
    found = json.loads(command("datasets", write_lines(tmp_path / "d.jsonl", rows), "--format", "json").out)
    assert list(found.values())[3:] == [2, 3.5, 1.5, 25]
