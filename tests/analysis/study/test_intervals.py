import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.sandwich_covariance import cov_cluster_2groups

from analysis.study.intervals import Clusters
from benchmarks import coverage


def test_the_two_way_error_is_that_of_statsmodels_in_a_balanced_design():
    rng = np.random.default_rng(1)
    judge, document = np.arange(360) // 30, np.arange(360) % 30
    scores = rng.normal(size=12)[judge] + rng.normal(size=30)[document] + rng.normal(size=360)
    covariance, _, _ = cov_cluster_2groups(sm.OLS(scores, np.ones(360)).fit(), judge, document)
    fit = Clusters(judge, document).fit_over_documents(scores)
    assert (fit.value, fit.error, fit.degrees) == approx((scores.mean(), np.sqrt(covariance[0, 0]), 11))


def test_unequal_clusters_get_the_cr2_error_of_its_matrix_definition():
    rng = np.random.default_rng(2)
    sizes = np.array([40, 3, 10, 25, 7, 12])
    verdicts = [rng.random(size) < rng.random() for size in sizes]
    mean, total = np.concatenate(verdicts).mean(), sizes.sum()
    variance = 0
    for cluster in verdicts:
        values, vectors = np.linalg.eigh(np.eye(len(cluster)) - 1 / total)
        variance += ((vectors / np.sqrt(values)) @ vectors.T @ (cluster - mean)).sum() ** 2 / total**2
    fit = Clusters(np.arange(6), np.arange(6)).fit(np.array([cluster.sum() for cluster in verdicts]), sizes)
    assert fit.error == approx(np.sqrt(variance))


def test_independent_reviews_give_students_t_test():
    scores = np.random.default_rng(3).normal(0.2, 1, 15)
    fit, expected = (
        Clusters(np.arange(15), np.arange(15)).fit_over_documents(scores),
        stats.ttest_1samp(scores, 0),
    )
    assert fit.p_value == approx(expected.pvalue)
    assert fit.as_mean().interval == approx(tuple(expected.confidence_interval()))


def test_independent_verdicts_give_wilsons_interval_with_t_and_one_trial_fewer():
    hits = (np.arange(30) < 6).astype(int)
    estimate = Clusters(np.arange(30), np.arange(30)).proportion(hits, np.ones(30))
    level = 2 * stats.norm.sf(stats.t.ppf(0.975, 29))
    assert estimate.interval == approx(proportion_confint(0.2 * 29, 29, level, "wilson"))


@pytest.mark.parametrize(("judges", "documents", "given"), [(2, 20, False), (20, 4, False), (3, 5, True)])
def test_intervals_are_withheld_below_three_judges_or_five_documents(judges, documents, given):
    reviews = np.arange(judges * documents)
    clusters = Clusters(reviews // documents, reviews % documents)
    assert (clusters.proportion(reviews % 7, np.full(len(reviews), 10)).interval is not None) == given


@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 9), st.integers(0, 3), st.integers(0, 3)), min_size=12
    )
)
def test_an_interval_holds_its_ratio_and_has_width_even_if_all_verdicts_agree(reviews):
    judge, document, accepted, rejected = np.array(reviews).T
    value, interval = Clusters(judge, document).proportion(accepted, accepted + rejected)
    assert interval is None or (
        0 <= interval.low <= value <= interval.high <= 1 and interval.low < interval.high
    )


@pytest.mark.slow
@pytest.mark.parametrize("design", coverage.DESIGNS)
def test_intervals_cover_the_truth_and_equal_systems_are_seldom_called_different(design):
    rates = coverage.simulate(coverage.DESIGNS[design], coverage.EFFECTS["strong"], studies=1_500)
    assert all(0.92 <= rate <= 0.98 for rate in rates[:4]), rates
    assert max(rates.false_pair, rates.false_among_three) <= 0.07
