"""What a model judge is sent, and how its answers are read."""

import pytest

from analysis.study.model_answers import verdicts_in
from analysis.study.model_prompt import shortened
from analysis.study.verdicts import DEFAULT_SCALE
from extractor.models.remote.replies import MalformedReply

PHRASES = ["solar cell", "l’énergie"]


@pytest.mark.parametrize(
    "answer",
    [
        '{"l’énergie": "too_general", "solar cell": "accept"}',
        'Here {you} are:\n```json\n{"Solar  cell": "ACCEPT", "l\'e\u0301nergie": "Too general"}\n```',
        '{"verdicts": {"solar cell": "accept", "l’énergie": "too_general"}}',
        '[{"phrase": "solar cell", "verdict": "accept"}, {"phrase": "l’énergie", "verdict": "too_general"}]',
        '{"solar cell": "accept"}\n{"l’énergie": "too_general"}',
    ],
)
def test_a_verdict_belongs_to_the_phrase_that_it_names(answer):
    assert verdicts_in(answer, DEFAULT_SCALE, PHRASES) == {"solar cell": "accept", "l’énergie": "too_general"}


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ('{"solar cell": "accept"}', "no verdicts on 'l’énergie'"),
        ('{"solar cell": "accept", "l’énergie": "accept", "wind": "accept"}', "a phrase that it was not"),
        ('{"solar cell": "accept", "l’énergie": "accept", "solar cell": "nonsense"}', "2 verdicts on"),
        ('{"solar cell": "accept", "l’énergie": "accept"} No: {"solar cell": "nonsense"}', "2 verdicts on"),
        ('{"solar cell": "accept", "l’énergie": "not accept"}', "a verdict that it was not given"),
        ('{"solar cell": "accept", "l’énergie": ["accept", "nonsense"]}', "a verdict that it was not given"),
        ('{"solar cell": "accept", "l’énergie": 1}', "a verdict that it was not given"),
        ('{"1": "accept", "2": "accept"}', "a phrase that it was not given"),
        ('["accept", "accept"]', "no JSON object"),
        ('{"solar cell": "accept", "l’énergie": "acc', "broken JSON"),
        ('{"a": ' * 100_000, "broken JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_an_answer_that_skips_invents_or_repeats_is_refused_whole(answer, fault):
    with pytest.raises(MalformedReply) as refusal:
        verdicts_in(answer, DEFAULT_SCALE, PHRASES)
    assert fault in refusal.value.fault


def test_phrases_that_differ_in_case_alone_must_be_named_exactly():
    assert verdicts_in('{"us": "nonsense", "US": "accept"}', DEFAULT_SCALE, ["US", "us"])["US"] == "accept"
    with pytest.raises(MalformedReply):
        verdicts_in('{"Us": "nonsense", "US": "accept"}', DEFAULT_SCALE, ["US", "us"])


def test_a_long_text_keeps_its_opening_and_a_passage_around_each_later_phrase():
    def words(first, last):
        return " ".join(f"w{number}" for number in range(first, last + 1))

    text = words(0, 499)
    places = [text.index(word) for word in ("w310", "w20 ", "w300", "w495")]
    assert shortened(text, 100, places) == f"{words(0, 99)} […] {words(285, 324)} […] {words(480, 499)}"
    assert shortened(text, 100, []) == f"{words(0, 99)} […]"
    assert shortened(text, 500, places) == text
