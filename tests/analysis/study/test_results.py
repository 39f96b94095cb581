"""The dashboards' numbers for the worked example. Every expected value was worked out by hand."""

import datetime
import json
from math import log2

import pytest
from pytest import approx

from analysis.study.export import records
from analysis.study.results import results, results_json
from analysis.study.vocabulary import rank_decile
from tests.analysis.study.worked_example import A, Draft, G, worked_example


@pytest.fixture(scope="module")
def numbers(tmp_path_factory):
    return results(worked_example().selection(tmp_path_factory.mktemp("example")))


def counts(entries):
    return [(entry["judged"], entry["accepted"]) for entry in entries]


def test_a_phrase_that_two_extractors_returned_counts_once(numbers):
    assert (numbers["judged"], numbers["accepted"], numbers["rejected"]) == (13, 6, 7)
    assert numbers["accept_ratio"] == 6 / 13


def test_reasons_are_counted_and_shared_out_among_rejections(numbers):
    assert numbers["reasons"] == {"too_general": 3, "too_specific": 1, "nonsense": 3}
    assert numbers["reason_shares"]["too_specific"]["share"] == 1 / 7


def test_judges_documents_words_and_time(numbers):
    people = [
        numbers[key] for key in ("judges", "signed_up", "excluded", "withdrawn", "documents", "reviews")
    ]
    assert people == [2, 4, 1, 1, 2, 3]
    assert numbers["words"] == {"mean": 1700, "median": 1700, "min": 400, "max": 3000}
    assert numbers["seconds"] == {"mean": 18, "median": 20, "min": 4, "max": 30}
    assert numbers["judges_by_runs"] == [{"runs": 1, "judges": 1}, {"runs": 2, "judges": 1}]


def test_by_length_lists_every_segment_in_order(numbers):
    assert counts(numbers["by_length"]) == [(10, 4), (0, 0), (3, 2), (0, 0), (0, 0)]
    assert [entry["segment"] for entry in numbers["by_length"]][2:] == [
        "2,001–10,000", "10,001–30,000", "Over 30,000"
    ]  # fmt: skip
    assert numbers["by_length"][0]["list_size"]["mean"] == 3
    assert numbers["by_length"][1]["accept_ratio"] is None


def test_a_segment_ends_with_its_limit(tmp_path):
    numbers = results(worked_example(length_segments=[399, 400, 2999]).selection(tmp_path))
    assert counts(numbers["by_length"]) == [(0, 0), (10, 4), (0, 0), (3, 2)]


def test_by_decile_credits_each_extractors_rank(numbers):
    empty = (0, 0)
    assert counts(numbers["by_decile"]) == [
        (6, 3),
        empty,
        (2, 0),
        empty,
        empty,
        (6, 4),
        empty,
        (2, 0),
        empty,
        empty,
    ]
    assert numbers["by_decile"][0]["reasons"] == {"too_general": 2, "too_specific": 0, "nonsense": 1}


@pytest.mark.parametrize(
    ("rank", "size", "decile"), [(1, 40, 1), (4, 40, 1), (5, 40, 2), (40, 40, 10), (3, 3, 7)]
)
def test_rank_decile(rank, size, decile):
    assert rank_decile(rank, size) == decile


def test_causes_overall_and_in_the_top_decile(numbers):
    assert numbers["causes"]["text_conversion"]["share"] == 1 / 3
    assert numbers["causes"]["unmarked"]["count"] == 2
    assert {cause: entry["count"] for cause, entry in numbers["top_decile_causes"].items()} == {
        "unmarked": 1, "text_conversion": 0, "sentence_boundary": 0, "other": 0
    }  # fmt: skip


def test_an_absent_phrase_counts_and_is_also_reported_apart(numbers):
    assert counts([numbers["present"], numbers["absent"]]) == [(12, 5), (1, 1)]


def test_scores_are_averaged_over_judges_and_then_over_documents(numbers):
    x, y = numbers["extractors"]["x"], numbers["extractors"]["y"]
    assert x["precision_at_10"] == approx(((2 / 4 + 1 / 4) / 2 + 1 / 2) / 2)
    assert y["precision_at_10"] == approx(((1 / 2 + 0) / 2 + 1) / 2)
    assert x["recall"] == approx(((2 / 3 + 1) / 2 + 1 / 2) / 2)
    assert x["average_precision"] == approx((((1 + 2 / 3) / 3 + 1) / 2 + 1 / 4) / 2)
    second = 1 / log2(3)
    assert x["ndcg_at_10"] == approx(((1.5 / (1.5 + second) + 1) / 2 + second / (1 + second)) / 2)
    assert (x["rating"], x["ratings"], y["rating"]) == (4, 3, None)
    assert y["reasons"] == {"too_general": 3, "too_specific": 0, "nonsense": 0}


def test_a_pair_has_its_difference_and_record_but_no_test_on_two_documents(tmp_path):
    numbers = results(worked_example(primary_measure="precision").selection(tmp_path))
    (pair,) = numbers["comparison"]["pairs"]
    assert (pair["first"], pair["second"], pair["difference"]) == ("y", "x", approx(3 / 16))
    assert (pair["wins"], pair["ties"], pair["losses"]) == (1, 0, 1)
    assert pair["difference_interval"] is pair["corrected_p"] is numbers["accept_ratio_interval"] is None
    assert numbers["comparison"]["sentence"].startswith("Too few documents to tell y from x: about ")


def test_agreement_leaves_out_excluded_judges_and_unsubmitted_reviews(numbers):
    agreement = numbers["agreement"]
    assert (agreement["phrases"], agreement["documents"], agreement["observed"]) == (5, 1, 0.6)
    assert agreement["alpha"] == approx(1 - 9 * 4 / (2 * 4 * 6))
    assert agreement["fleiss_kappa"] == approx((0.6 - 0.52) / (1 - 0.52))
    assert agreement["pairs"][0]["kappa"] == approx((0.6 - 0.44) / (1 - 0.44))


def test_judges_are_flagged_for_rushing_and_for_failed_checks(numbers):
    first, second, third = numbers["by_judge"]
    assert (first["flags"], first["seconds_per_phrase"], first["consistency"]) == ([], 5, 0)
    assert (first["checks"], first["checks_passed"]) == (1, 1)
    assert (second["flags"], second["seconds_per_phrase"], second["consistency"]) == (["rushed"], 0.8, None)
    assert (third["flags"], third["excluded"]) == (["failed_checks"], True)


def test_human_acceptance_against_strict_fair_and_relaxed_matching(numbers):
    gold = numbers["gold"]
    assert (gold["documents"], gold["accepted_but_not_exact"]) == (1, 1 / 4)
    y = gold["extractors"]["y"]
    assert [y[key] for key in ("human", "strict", "fair", "relaxed")] == approx([1 / 4, 1 / 2, 0.9, 1])
    assert gold["extractors"]["x"]["relaxed"] == 1 / 4  # "solar cell" took the item that "cell" ends
    assert counts(gold["by_match"][kind] for kind in ("full", "class1_suffix", "none")) == [
        (4, 3),
        (2, 0),
        (4, 1),
    ]


def test_stemmed_gold_is_matched_with_stemmed_phrases(tmp_path):
    draft = Draft(extractors=("x",))
    draft.judge("judge-1")
    draft.document("d", 100, {"x": ["Neural Networks"]}, gold=[["neural network"]], gold_stemmed=True)
    draft.review("judge-1", "d", {"Neural Networks": A})
    assert results(draft.selection(tmp_path))["gold"]["extractors"]["x"]["strict"] == 1


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"include_unsubmitted": True}, (14, 7)),
        ({"extractor": "y"}, (6, 3)),
        ({"document_format": "pdf"}, (10, 4)),
        ({"authored": True}, (5, 3)),
        ({"authored": False}, (5, 1)),
        ({"since": datetime.date(2026, 3, 2)}, (8, 3)),
        ({"until": datetime.date(2026, 3, 2)}, (10, 4)),
        ({"document_format": "docx"}, (0, 0)),
    ],
)
def test_filters(tmp_path, filters, expected):
    assert counts([json.loads(results_json(worked_example().selection(tmp_path, **filters)))]) == [expected]


def test_an_unjudged_phrase_is_never_a_rejection(tmp_path):
    x = results(worked_example().selection(tmp_path, include_unsubmitted=True))["extractors"]["x"]
    assert x["precision_at_10"] == approx((3 / 8 + (1 / 2 + 1 / 1) / 2) / 2)


def test_extra_and_practice_verdicts_count_nowhere_else(tmp_path):
    draft = Draft(extractors=("x",))
    draft.judge("judge-1")
    draft.document("d", 100, {"x": ["core", "extra"]})
    draft.rows[records.RunRecord][0]["list_size"] = 1
    draft.review("judge-1", "d", {"core": A})
    draft.verdict("judge-1", "d", "extra", G, "extra")
    draft.document("warm-up", 50, {"x": ["try"]}, origin="practice")
    draft.review("judge-1", "warm-up", {"try": G})
    numbers = results(draft.selection(tmp_path))
    assert counts([numbers, numbers["extra"]]) == [(1, 1), (1, 0)]
    assert numbers["documents"] == 1
    assert not {"comparison", "agreement", "gold"} & numbers.keys()


def test_an_empty_list_scores_zero_but_missing_author_keywords_do_not(tmp_path):
    draft = Draft(extractors=("x", "y", "authors"))
    draft.judge("judge-1")
    draft.document("one", 100, {"x": ["a"], "y": ["a"], "authors": ["a"]})
    draft.document("two", 100, {"x": ["b"], "y": []})
    draft.review("judge-1", "one", {"a": A}, authored=True)
    draft.review("judge-1", "two", {"b": A})
    extractors = results(draft.selection(tmp_path))["extractors"]
    assert [each["precision_at_10"] for each in extractors.values()] == [1, 0.5, 1]
    assert (extractors["authors"]["unblinded_reviews"], extractors["authors"]["blind_precision_at_10"]) == (
        1,
        None,
    )


def test_a_study_without_verdicts_has_results_without_ratios(tmp_path):
    numbers = json.loads(results_json(Draft().selection(tmp_path)))
    assert (numbers["judged"], numbers["accept_ratio"], len(numbers["by_decile"])) == (0, None, 10)
