from collections import Counter

import pytest

from analysis.benchmark.schutz import FAIR, RELAXED, STRICT, MatchKind, credit, match


def kinds(predictions, gold):
    return [found.kind for found in match(predictions, gold)]


@pytest.mark.parametrize(
    ("gold", "prediction", "kind"),
    [
        ("Cerebral cortex", "cerebral  cortex", "full"),
        ("Traumatic brain injury", "brain injury", "class1_suffix"),
        ("Epilepsy", "temporal lobe epilepsy", "class2_suffix"),
        ("Distal radial fractures", "distal radial fracture", "class1_prefix"),
        ("Haloarchaea", "haloarchaeal genomes", "class2_prefix"),
        ("Cell cycle control", "cycle", "none"),
        ("Epilepsy", " ", "none"),
    ],
)
def test_the_five_types_on_the_papers_examples(gold, prediction, kind):
    assert kinds([prediction], [gold]) == [kind]


def test_full_match_takes_the_gold_phrase_from_a_suffix_match():
    assert kinds(["brain injury", "traumatic brain injury"], ["Traumatic brain injury"]) == ["none", "full"]


def test_of_two_equal_matches_the_earlier_prediction_wins():
    assert kinds(["injury", "brain injury"], ["Traumatic brain injury"]) == ["class1_suffix", "none"]


def test_a_prediction_matches_one_gold_phrase_only():
    assert match(["cancer"], ["neck cancer", "lung cancer"]) == [(MatchKind.CLASS1_SUFFIX, 0)]


def test_variants_are_one_gold_item():
    assert kinds(["RNC", "convention"], [("national convention", "RNC")]) == ["full", "none"]


def test_strict_counts_full_matches_relaxed_all_and_fair_weights_them():
    counts = Counter(
        {MatchKind.FULL: 2, MatchKind.CLASS1_SUFFIX: 1, MatchKind.CLASS2_PREFIX: 1, MatchKind.NONE: 9}
    )
    assert [credit(counts, weights) for weights in (STRICT, FAIR, RELAXED)] == pytest.approx([2, 3, 4])
