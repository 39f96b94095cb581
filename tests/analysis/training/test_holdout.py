from dataclasses import replace

import pytest

from analysis.training.holdout import divide
from analysis.training.sources import Source, TooFewJudgments, study_source
from tests.invented_reports import examples


def ids(chosen):
    return {example.id for example in chosen}


@pytest.mark.parametrize(("documents", "held_out"), [(9, 0), (10, 5), (50, 10)])
def test_a_fifth_is_held_out_but_five_at_least_and_none_of_a_tiny_collection(documents, held_out):
    division = divide(Source("reports", examples(documents)), 0.2)
    assert len(division.held_out) == held_out
    assert ids(division) == ids(examples(documents)) - ids(division.held_out)


def test_the_order_of_the_documents_does_not_change_the_draw():
    forwards, backwards = (divide(Source("reports", examples(30)[::step]), 0.2) for step in (1, -1))
    assert forwards.held_out == backwards.held_out


def test_two_uploads_of_one_paper_never_fall_on_both_sides():
    copies = [replace(example, id=f"copy of {example.id}") for example in examples(20)]
    division = divide(Source("reports", examples(20) + copies), 0.2)
    assert len(list(division)) == 30
    assert not {e.document for e in division} & {e.document for e in division.held_out}


def test_a_validation_split_is_held_out_in_place_of_training_documents():
    division = divide(Source("reports", examples(20), validation=examples(3, skip=20)), 0.2)
    assert (ids(division), ids(division.held_out)) == (ids(examples(20)), ids(examples(3, skip=20)))


@pytest.mark.parametrize(
    "judged",
    [
        examples(9, judged=True),
        examples(1, judged=True) * 20,
        [replace(example, rejected=()) for example in examples(60)],
        [replace(example, rejected=("harbour",)) for example in examples(20)],
    ],
    ids=["few documents", "one paper many times", "nothing rejected", "few verdicts"],
)
def test_a_study_with_too_few_judgments_is_refused(judged):
    with pytest.raises(TooFewJudgments, match="too few judgments to learn from in trial"):
        study_source("trial", judged)
