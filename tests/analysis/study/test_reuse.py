"""A list scored on a study's verdicts."""

import pytest
from pytest import approx

from analysis.study.reuse import estimate_list
from extractor.errors import KeyjuryError
from tests.analysis.study.worked_example import worked_example


@pytest.fixture
def selection(tmp_path):
    return worked_example().selection(tmp_path)


def test_unjudged_phrases_fare_as_those_that_one_extractor_proposed(selection):
    found = estimate_list(
        selection, {"short": ["Solar cells", "cell", "sun", "light"], "long": ["page rank"]}, "z"
    )
    lone = (0.5 + 0 + 0.5 + 0 + 1) / 5  # efficiency record, speci cation, thin film, graph, random walk
    assert (found.judged_share, found.unjudged_rate, found.unjudged) == (0.75, approx(lone), 2)
    assert (found.precision_at_10_low, found.precision_at_10_high) == ((1 / 4 + 1) / 2, (3 / 4 + 1) / 2)
    assert found.precision_at_10 == approx(((1 + 2 * lone) / 4 + 1) / 2)
    assert found.yield_at_10 == approx((1 + 2 * lone + 1) / 20)
    assert list(found.remarks()) == []


def test_it_says_when_too_little_is_judged_and_what_the_file_lacks(selection):
    found = estimate_list(selection, {"short": ["cell", "sun", "light"], "other": ["cell"]}, "z")
    too_little, missing, unknown = found.remarks()
    assert too_little.startswith("Too little of z is judged") and "Add it to the study" in too_little
    assert "no line for 1 document" in missing and "1 line of z" in unknown


def test_a_file_that_names_no_document_is_refused(selection):
    with pytest.raises(KeyjuryError, match="No id in z names a judged document"):
        estimate_list(selection, {"other": ["cell"]}, "z")
