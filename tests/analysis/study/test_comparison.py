import numpy as np
from pytest import approx
from scipy import stats
from sklearn.metrics import average_precision_score, ndcg_score
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.power import TTestPower

from analysis.study.comparison import compare, holm, pairs
from analysis.study.conclusion import conclude, more_documents
from analysis.study.intervals import Clusters, Fit
from tests.analysis.study.worked_example import A, Draft, G, crossed_study


def conclusion(folder, accepted, **size):
    return conclude(compare(crossed_study(accepted, **size).selection(folder)))


def test_average_precision_and_ndcg_are_those_of_scikit_learn(tmp_path):
    relevant = np.random.default_rng(1).random(25) < 0.55
    phrases = [f"phrase {rank}" for rank in range(25)]
    draft = Draft(extractors=("x",))
    draft.judge("judge-1")
    draft.document("d", 100, {"x": phrases})
    draft.review("judge-1", "d", {phrases[rank]: A if relevant[rank] else G for rank in reversed(range(25))})
    (standing,) = compare(draft.selection(tmp_path)).standings
    assert standing.average_precision.value == approx(average_precision_score(relevant, -np.arange(25)))
    assert standing.ndcg_at_10.value == approx(ndcg_score([relevant], [-np.arange(25)], k=10))
    assert standing.precision_at_5.value == approx(relevant[:5].mean())


def test_a_judge_a_document_gives_the_paired_t_test():
    first, second = np.random.default_rng(2).random((2, 20))
    (pair,) = pairs(Clusters(np.arange(20), np.arange(20)), {"first": first, "second": second})
    assert pair.corrected_p == approx(stats.ttest_rel(first, second).pvalue)


def test_holms_correction_is_that_of_statsmodels():
    p_values = [0.01, 0.04, 0.03, 0.005, 0.6, 0.7]
    assert holm([*p_values, None]) == approx([*multipletests(p_values, method="holm")[1], None])


def test_the_documents_needed_are_close_to_statsmodels_power_analysis():
    fit = Fit(value=0.08, error=0.25 / np.sqrt(20), degrees=19, judges=20, documents=20)
    needed = TTestPower().solve_power(effect_size=0.08 / 0.25, alpha=0.05 / 3, power=0.8)
    assert 20 + more_documents(fit, tests=3) == approx(needed, rel=0.03)


def test_a_clear_lead_is_stated_with_its_size(tmp_path):
    found = conclusion(
        tmp_path, lambda name, judge, document: 7 + (judge + document) % 2 if name == "y" else 3
    )
    assert found == (
        "Judges accept more of the top phrases of y than of x (by 45.0 points). The measure is yield at 10.",
        None,
    )


def test_a_noisy_lead_asks_for_more_documents(tmp_path):
    found = conclusion(tmp_path, lambda name, judge, document: 5 if name == "x" else (3 * document) % 10)
    assert found.sentence.startswith("Too few documents to tell x from y: about ")
    assert found.more_documents > 8


def test_two_judges_are_too_few_whatever_the_lead(tmp_path):
    found = conclusion(
        tmp_path, lambda name, judge, document: 9 - document % 2 if name == "x" else 1, judges=2
    )
    assert found.sentence.endswith("and at least 3 judges.")


def test_systems_are_level_only_when_the_interval_is_narrow(tmp_path):
    def accepted(name, judge, document):
        return 5 if name == "x" else 4 + (judge + document) % 3

    found = conclusion(tmp_path, accepted, documents=12, judges=6)
    assert "is level with" in found.sentence
    assert conclusion(tmp_path, lambda *_: 5).sentence.startswith("Too few documents")
