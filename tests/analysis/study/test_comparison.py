import numpy as np
from pytest import approx
from scipy import stats
from sklearn.metrics import average_precision_score, ndcg_score
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.power import TTestPower

from analysis.study.comparison import compare, holm, pairs
from analysis.study.conclusion import conclude, more_documents
from analysis.study.intervals import Clusters, Fit
from analysis.study.power import Variation
from analysis.study.results import results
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


def test_one_or_two_judges_get_the_paired_t_test_over_documents_and_a_caveat(tmp_path):
    def accepted(name, judge, document):
        return (document * 7 + judge) % 4 + 5 if name == "x" else document % 3

    for judges in (1, 2):
        comparison = compare(crossed_study(accepted, judges=judges).selection(tmp_path))
        means = [
            [np.mean([accepted(name, j, d) for j in range(judges)]) / 10 for d in range(8)] for name in "xy"
        ]
        assert comparison.pairs[0].difference.interval == approx(
            stats.ttest_rel(*means).confidence_interval()
        )
        assert conclude(comparison).sentence.endswith("this speaks for these judges only.")


def test_a_list_does_not_win_by_being_short(tmp_path):
    phrases, draft = [f"phrase {rank}" for rank in range(10)], Draft(("top3", "top10"))
    draft.judge("judge-1")
    draft.document("d", 100, {"top3": phrases[:3], "top10": phrases})
    draft.review("judge-1", "d", dict(zip(phrases, [A, A, A, G, A, G, A, G, G, G], strict=True)))
    numbers = results(draft.selection(tmp_path))
    short = numbers["extractors"]["top3"]
    assert (short["precision_at_10"], short["yield_at_10"], short["list_length"]) == (1, 0.3, 3)
    (pair,) = numbers["comparison"]["pairs"]
    assert (pair["first"], pair["difference"]) == ("top10", approx(0.2))
    assert numbers["comparison"]["measure"] == "yield_at_10"


def test_judges_who_disagree_on_the_winner_cannot_be_made_up_for_by_documents(tmp_path):
    def accepted(name, judge, document):
        return 5 if name == "x" else 3 + 2 * judge + document % 2

    numbers = results(crossed_study(accepted, documents=20, judges=3).selection(tmp_path))["comparison"]
    assert numbers["more_judges"] > 10 and numbers["more_documents_with_these_judges"] is None
    assert "with the same judges, no number of documents will" in numbers["sentence"]


def test_the_variation_of_a_crossed_study_is_that_of_a_two_way_anova():
    table = np.random.default_rng(3).normal(size=(6, 9)) + np.arange(6)[:, None] + np.arange(9)
    found = Variation.of(Clusters(np.arange(54) // 9, np.arange(54) % 9), table.ravel())
    residual = ((table - table.mean(0) - table.mean(1)[:, None] + table.mean()) ** 2).sum() / (5 * 8)
    assert found.residual == approx(residual)
    assert found.between_judges == approx(table.mean(1).var(ddof=1) - residual / 9)
    assert found.between_documents == approx(table.mean(0).var(ddof=1) - residual / 6)


def test_systems_are_level_only_when_the_interval_is_narrow(tmp_path):
    def accepted(name, judge, document):
        return 5 if name == "x" else 4 + (judge + document) % 3

    found = conclusion(tmp_path, accepted, documents=12, judges=6)
    assert "is level with" in found.sentence
    assert conclusion(tmp_path, lambda *_: 5).sentence.startswith("Too few documents")
