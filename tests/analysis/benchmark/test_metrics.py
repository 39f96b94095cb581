"""The table of benchmark metrics, and the leaderboard entries that a release stored."""

import csv
import json
from functools import partial
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from analysis.benchmark import metrics, runner, writing
from analysis.benchmark.evaluation import Evaluation
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.leaderboard import Leaderboard
from analysis.benchmark.metrics import BenchmarkMetric
from analysis.benchmark.sections import sections
from tests.analysis.benchmark.samples import write_dataset, write_predictions

STORED = json.loads((Path(__file__).parents[3] / "fixtures/formats/0.1.0/scorings.json").read_text("utf-8"))


@pytest.fixture
def stored_board():
    return Leaderboard([TypeAdapter(Evaluation).validate_json(each) for each in STORED["evaluations"]])


@pytest.fixture
def add_metric(monkeypatch):
    return lambda metric: monkeypatch.setattr(
        metrics, "BENCHMARK_METRICS", [*metrics.BENCHMARK_METRICS, metric]
    )


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {(path, value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {leaf for key, part in parts for leaf in leaves(part, (*path, key))}


def test_entries_that_the_release_stored_give_every_number_that_it_gave(stored_board):
    numbers = [json.loads(line) for line in writing.formatted([stored_board], "json").splitlines()]
    assert leaves(STORED["numbers"]) <= leaves(numbers)


def test_a_new_headline_metric_is_ranked_tested_charted_and_written(stored_board, add_metric):
    add_metric(BenchmarkMetric("precision_at_1", "P@1", partial(Outcome.precision, k=1), headline=True))
    row = next(csv.DictReader(writing.formatted([stored_board], "csv").splitlines()))
    assert (row["precision_at_1"], row["precision_at_1_significant"]) == ("66.6667", "false")
    numbers = json.loads(writing.formatted([stored_board], "json").splitlines()[0])
    assert numbers["by_kind"]["author"]["precision_at_1"] == pytest.approx(100 * 2 / 3)
    assert "F@10, MAP and P@1 in percent." in writing.formatted([stored_board], "latex")
    ranking, tests, *_ = sections(stored_board)
    assert "P@1" in [series.name for series in ranking.chart.series]
    assert "P@1" in ranking.table.text()
    assert "P@1" in tests.table.text()


def test_a_new_metric_of_present_gold_joins_its_table(stored_board, add_metric):
    add_metric(BenchmarkMetric("present_recall_at_1", "Present R@1", partial(Outcome.recall, k=1), "present"))
    [presence] = [section for section in sections(stored_board) if section.id == "presence"]
    assert presence.table.columns[-1].heading == "Present R@1"
    assert presence.table.rows[0][-1] == pytest.approx(100 * (1 / 2 + 1 / 2 + 0) / 3)
    assert "present_recall_at_1" in writing.formatted([stored_board], "csv")


def test_a_new_headline_metric_has_no_published_figure_and_takes_over_its_cutoff(tmp_path, add_metric):
    add_metric(BenchmarkMetric("f_at_5", "F@5", partial(Outcome.f, k=5), headline=True))
    files = [write_predictions(tmp_path / "tfidf.jsonl", bees=["honey bees"])]
    gold = write_dataset(tmp_path / "www")
    ranking, *_ = sections(runner.score(gold, files, runner.Options()))
    headings = [column.heading for column in ranking.table.columns]
    assert headings[3:] == ["MAP", "F@5", "Published F@10", "Published MAP"]
