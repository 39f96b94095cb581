import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.benchmark.gallina import score

FILLERS = [f"filler{number}" for number in range(200)]


def gold(*phrases):
    return tuple((phrase,) for phrase in phrases)


def test_worked_example():
    scores = score(
        ["Neural Networks", "data", "pruning", "speed"], gold("neural network", "pruned", "memory")
    )
    assert scores == pytest.approx((2 / 4, 2 / 3, 4 / 7, (1 / 1 + 2 / 3) / 3))


def test_f_stops_at_k_and_average_precision_at_100():
    ranking = [*FILLERS[:10], "eleventh", *FILLERS[10:99], "too late"]
    assert score(ranking, gold("eleventh", "too late")) == pytest.approx((0, 0, 0, 1 / 11 / 2))
    assert score(ranking, gold("eleventh", "too late"), k=11).recall == 0.5


def test_variants_are_one_item_that_is_found_once():
    item = ("quality of service", "service quality")
    assert score(["service quality", "quality of service"], (item,)) == pytest.approx((0.5, 1, 2 / 3, 1))


def test_repeating_a_hit_earns_nothing():
    assert score(["graph"] * 10, gold("graph", "tree")) == pytest.approx((0.1, 0.5, 1 / 6, 0.5))


def test_gold_phrases_with_one_stem_are_both_hit():
    assert score(["x", "y", "z", "graph"], gold("graph", "graphs", "tree")).recall == pytest.approx(2 / 3)


def test_stemmed_gold_is_not_stemmed_again():
    # Porter gives "databas" for "databases", and "databa" for that.
    assert score(["databases"], gold("databas"), stemmed=True).f == 1
    assert score(["databases"], gold("databas")).f == 0


def test_no_predictions_score_zero():
    assert score([], gold("graph")) == (0, 0, 0, 0)


@given(st.lists(st.sampled_from("abcdef")), st.lists(st.sampled_from("abcdef"), min_size=1))
def test_scores_lie_between_zero_and_one(predictions, phrases):
    assert all(0 <= value <= 1 for value in score(predictions, gold(*phrases)))
