"""AUC, correlation and their intervals, against other libraries and direct calculation."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import roc_auc_score

from analysis.study.correlation import correlation
from analysis.study.intervals import Clusters
from analysis.study.separation import Separation


def one_judge(documents):
    return Clusters(np.zeros(documents, int), np.arange(documents), fixed_judges=True)


def crossed(judges, documents, fixed_judges=False):
    return Clusters(np.repeat(range(judges), documents), np.tile(range(documents), judges), fixed_judges)


def verdicts(documents, each=12):
    """Scores with ties, which separate better in some documents than in others."""
    rng = np.random.default_rng(0)
    review = np.repeat(np.arange(documents), each)
    accepted = rng.random(len(review)) < 0.4
    scores = accepted * rng.normal(1, 1, documents)[review] + rng.normal(size=len(review))
    return review, accepted, scores.round(0)


def jackknife_error(statistic, review):
    without = np.array([statistic(review != each) for each in np.unique(review)])
    return np.sqrt((len(without) - 1) * without.var())


def test_the_auc_is_scikit_learns_and_its_error_that_of_leaving_out_documents():
    review, accepted, scores = verdicts(60)
    fit = Separation.of(one_judge(60), review, accepted, scores).fit
    assert fit.value == approx(roc_auc_score(accepted, scores))
    expected = jackknife_error(lambda kept: roc_auc_score(accepted[kept], scores[kept]), review)
    assert fit.error == approx(expected, rel=0.03)


def test_two_scores_are_compared_on_the_same_verdicts():
    review, accepted, scores = verdicts(40)
    coarse = scores > 1
    first, second = (Separation.of(one_judge(40), review, accepted, 1.0 * each) for each in (scores, coarse))

    def lead(kept):
        return roc_auc_score(accepted[kept], scores[kept]) - roc_auc_score(accepted[kept], coarse[kept])

    assert first.lead_over(second).value == approx(lead(review >= 0))
    assert first.lead_over(second).error == approx(jackknife_error(lead, review), rel=0.05)


def test_an_auc_has_no_interval_if_the_rejections_are_in_few_documents():
    review, _, scores = verdicts(30)
    accepted = (review > 3) | (scores > 0)
    assert Separation.of(one_judge(30), review, accepted, scores).estimate.interval is None


def test_the_correlation_is_scipys_and_so_is_its_interval_on_normal_data():
    people, scores = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.5], [0.5, 1]], 2000).T
    expected = stats.pearsonr(people, scores)
    found = correlation(one_judge(2000), np.array([people, scores]), np.ones(2000))
    assert found.value == approx(expected.statistic)
    assert found.interval == approx(expected.confidence_interval(), abs=0.003)


def test_a_documents_reviews_weigh_by_their_verdicts():
    rng = np.random.default_rng(0)
    sizes = np.repeat([20, 3], 8)
    totals = rng.binomial(sizes, 0.5, (2, 16)).astype(float)
    expected = stats.pearsonr(*(totals[:, :8] + totals[:, 8:])).statistic
    assert correlation(crossed(2, 8), totals, sizes).value == approx(expected)


def test_judges_who_differ_in_how_they_follow_a_score_widen_both_intervals():
    rng = np.random.default_rng(0)
    scores = np.tile(rng.normal(size=200), 4)
    people = scores * np.repeat([-0.5, 0, 1, 1.5], 200) + rng.normal(size=800)
    widths = [
        (
            np.ptp(correlation(clusters, np.array([people, scores]), np.ones(800)).interval),
            np.ptp(Separation.of(clusters, np.arange(800), people > 0, scores).estimate.interval),
        )
        for clusters in (crossed(4, 200, fixed_judges=True), crossed(4, 200))
    ]
    assert (np.divide(widths[1], widths[0]) > 3).all()


@pytest.mark.parametrize(
    ("people", "scores", "has_value"),
    [
        ([1, 2, 3, 5], [1, 3, 2, 4], False),
        ([1, 2, 3, 5, 4], [0.1] * 5, False),
        ([1, 2, 3, 5, 4], [0, 0, 0, 0, 1], True),
        ([1, 2, 3, 5, 4], [2, 4, 6, 10, 8], True),
    ],
    ids=["four documents", "constant", "one document differs", "perfect"],
)
def test_a_correlation_that_rests_on_little_has_no_interval(people, scores, has_value):
    found = correlation(one_judge(len(people)), np.array([people, scores], float), np.ones(len(people)))
    assert (found.value is not None, found.interval) == (has_value, None)
