import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from analysis.training.comparison import Comparison, pairs_in_order
from tests.invented_reports import examples


def test_pairs_in_order_is_the_area_under_the_roc_curve_of_the_judged_phrases():
    ranking = ["tide", "unjudged", "wave", "harbour", "boat"]
    found = pairs_in_order(
        ranking, accepted=["Tides", "harbour", "unlisted"], rejected=["wave", "boat", "lost"]
    )
    assert found == pytest.approx(roc_auc_score([1, 1, 1, 0, 0, 0], [5, 2, 0, 3, 1, 0]))


def test_the_interval_is_that_of_a_paired_t_test():
    old, new = [50, 60, 40, 70, 55], [65, 62, 58, 80, 60]
    comparison = Comparison.of(examples(5), old, new)
    assert comparison.interval == pytest.approx(tuple(stats.ttest_rel(new, old).confidence_interval()))
    assert comparison.difference == pytest.approx(10)


@pytest.mark.parametrize(
    ("old", "known", "finding"),
    [
        ([40, 41, 42], 0, "The new model is better."),
        ([60, 61, 62], 0, "The old model is better."),
        ([40, 60, 48], 0, "no clear difference"),
        ([40, 41, 42], 2, "trained on 2 of these documents"),
        (None, 0, "nothing to compare"),
    ],
)
def test_the_finding_claims_no_more_than_the_interval_shows(old, known, finding):
    assert finding in Comparison.of(examples(3), old, [50, 50, 50], known).finding
