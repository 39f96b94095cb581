import krippendorff
import numpy as np
import pytest
from pytest import approx
from scipy import stats
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

from analysis.study.agreement import coefficients, cohen_kappas
from analysis.study.results import results
from tests.analysis.study.worked_example import crossed_study


def table(seed, judges):
    rng = np.random.default_rng(seed)
    return np.array([rng.multinomial(number, rng.dirichlet(np.ones(4))) for number in judges])


def alpha(counts):
    return krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")


def test_alpha_is_that_of_the_krippendorff_package_when_phrases_have_unequal_numbers_of_judges():
    counts = table(1, [2, 3, 5, 4] * 15)
    assert coefficients(counts, np.arange(60) // 10).alpha.value == approx(alpha(counts))


def test_alphas_interval_is_the_jackknife_over_documents():
    counts, document = table(2, [3] * 60), np.arange(60) // 10
    pseudo_values = [6 * alpha(counts) - 5 * alpha(counts[document != left_out]) for left_out in range(6)]
    expected = stats.t.interval(0.95, 5, alpha(counts), stats.sem(pseudo_values))
    assert coefficients(counts, document).alpha.interval == approx(expected)


def test_fleiss_kappa_is_that_of_statsmodels():
    counts = table(3, [4] * 50)
    assert coefficients(counts, np.zeros(50, int)).fleiss_kappa == approx(fleiss_kappa(counts))


def test_cohens_kappa_is_that_of_statsmodels_on_the_phrases_that_both_judged():
    rng = np.random.default_rng(4)
    accepts, seen = rng.random((3, 80)) < rng.random(80), rng.random((3, 80)) < 0.7
    pairs = cohen_kappas(*np.nonzero(seen), accepts[seen])
    assert len(pairs) == 3
    for pair in pairs.itertuples():
        both = seen[pair.first] & seen[pair.second]
        crossed = stats.contingency.crosstab(accepts[pair.first, both], accepts[pair.second, both]).count
        assert (pair.phrases, pair.kappa) == (both.sum(), approx(cohens_kappa(crossed).kappa))


@pytest.mark.filterwarnings("error")
def test_agreement_is_undefined_when_everything_is_accepted(tmp_path):
    agreement = results(crossed_study(lambda *_: 10).selection(tmp_path))["agreement"]
    assert agreement["alpha"] is agreement["fleiss_kappa"] is agreement["mean_cohen_kappa"] is None
    assert agreement["observed"] == 1
