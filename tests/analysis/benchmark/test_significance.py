import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.multitest import multipletests

from analysis.benchmark import significance
from analysis.benchmark.significance import Comparison


def test_p_value_and_interval_equal_scipys_paired_t_test():
    first, second = np.random.default_rng(1).uniform(0, 100, (2, 30))
    expected = stats.ttest_rel(first, second)
    assert significance.p_value(first - second) == pytest.approx(expected.pvalue)
    assert significance.interval(first - second) == pytest.approx(tuple(expected.confidence_interval()))


def test_holm_equals_statsmodels():
    p_values = [0.04, 0.001, 0.03, 0.9, 0.03, 0.5]
    assert significance.holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


@pytest.mark.parametrize("differences", [[0, 0, 0], [50]])
def test_equal_models_or_one_document_are_no_evidence(differences):
    assert significance.p_value(differences) == 1


@pytest.mark.parametrize(
    ("second", "mark"),
    [((2, 0.01, 0.02), "‡"), ((2, 0.04, 0.08), "†"), ((2, 0.2, 0.2), ""), ((-2, 0.01, 0.02), "")],
)
def test_a_model_is_marked_only_if_it_beats_every_baseline(second, mark):
    comparisons = [
        Comparison("kea", baseline, "map", difference, None, p, p_holm, 0, 0, 0)
        for baseline, (difference, p, p_holm) in {"tfidf": (5, 0.001, 0.002), "textrank": second}.items()
    ]
    assert significance.mark(comparisons, "kea", "map") == mark


def test_baselines_are_the_papers_or_else_the_first_model():
    assert significance.baselines_among(["kea", "tfidf", "textrank"]) == ["tfidf", "textrank"]
    assert significance.baselines_among(["kea", "mprank"]) == ["kea"]
    assert significance.baselines_among(["textrank", "tfidf"]) == ["textrank"]
    assert significance.baselines_among(["kea", "tfidf"], chosen=["kea"]) == ["kea"]
