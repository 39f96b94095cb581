"""A study's own verdicts, in its numbers, charts and export."""

import zipfile

import pytest

from analysis.study.datasheet import datasheet
from analysis.study.offline import study_report
from analysis.study.results import results
from analysis.study.slices import Slice
from analysis.study.verdicts import DEFAULT_SCALE, DEFAULT_VERDICTS, MAX_VERDICTS, TONES, Scale
from tests.analysis.study.worked_example import Draft

MORE = [
    {"key": "wrong_form", "label": "Badly worded", "counts_as": "reject"},
    {"key": "unsure", "label": "Cannot tell", "counts_as": "neither"},
    {"key": "ideal", "label": "Ideal", "counts_as": "accept"},
]


@pytest.fixture
def selection(tmp_path):
    draft = Draft(settings={"verdicts": [*DEFAULT_VERDICTS, *MORE]})
    draft.document("d", 100, {"x": ["a", "b", "c", "d"], "y": ["a"]})
    for judge, last in (("judge-1", "unsure"), ("judge-2", "nonsense")):
        draft.judge(judge)
        draft.review(judge, "d", {"a": "accept", "b": "wrong_form", "c": "ideal", "d": last})
    return draft.selection(tmp_path)


def test_the_usual_four_keep_their_codes_letters_and_colours():
    assert [(row.key, row.letter, row.tone) for row in DEFAULT_SCALE] == [
        ("accept", "a", "green"), ("too_general", "g", "blue"), ("too_specific", "s", "amber"),
        ("nonsense", "n", "red"),
    ]  # fmt: skip


def test_no_two_verdicts_share_a_colour_or_a_letter_and_none_takes_a_commands_key():
    labels = ["Good", "Great", "Undo", "Can’t tell", "Too big", "Doubtful", "Été", "0", "Bad good"]
    scale = Scale.of({"key": str(n), "label": label, "counts_as": "reject"} for n, label in enumerate(labels))
    assert len({row.tone for row in scale}) == MAX_VERDICTS
    assert [row.letter for row in scale] == ["g", "", "", "t", "b", "", "", "", ""]


def test_a_new_reject_reason_reaches_the_numbers_the_charts_and_the_export(selection, tmp_path):
    numbers, report = results(selection), study_report(selection).html()
    assert (numbers["reasons"]["wrong_form"], numbers["reason_shares"]["wrong_form"]["share"]) == (2, 2 / 3)
    assert all(text in report for text in ("Phrases rejected as badly worded", *TONES["purple"]))
    assert "too specific, nonsense or badly worded;" in datasheet(selection)
    assert b"| Badly worded |" in zipfile.ZipFile(tmp_path / "draft.zip").read("codebook.md")


def test_a_verdict_that_counts_as_neither_moves_no_score(selection):
    numbers = results(selection)
    assert [numbers[name] for name in ("judged", "accepted", "rejected", "accept_ratio")] == [8, 4, 3, 4 / 7]
    assert numbers["extractors"]["x"]["precision_at_10"] == pytest.approx((2 / 3 + 2 / 4) / 2)
    assert numbers["extractors"]["x"]["yield_at_10"] == pytest.approx((2 / 9 + 2 / 10) / 2)
    assert (numbers["agreement"]["phrases"], numbers["agreement"]["observed"]) == (3, 1)


def test_one_accepting_verdict_is_told_from_all_that_accept(selection):
    assert [len(where.rows(selection)) for where in (Slice("accept"), Slice(side="accept"))] == [2, 4]
