"""Corrections, repeats and added phrases, from a judge's save to results, export and gold."""

import csv
import io
import json
import zipfile

import pytest
from pytest import approx

from analysis.study.examples import benchmark_lines, training_examples
from analysis.study.selection import Selection
from studyapp.lifecycle.pilots import end_pilot
from studyapp.models import Addition, Role, Study
from studyapp.results.frames import study_data
from studyapp.reviews.allocation import next_review
from studyapp.reviews.judging import submit_review
from studyapp.studies.exclusions import exclude
from tests.forms import form_on
from tests.lifecycle.steps import exported, numbers_of, reimported
from tests.shared_documents import PHRASES, predictions, shared_study
from tests.studies import client_of, judge_all, make_participant

pytestmark = pytest.mark.django_db
TURBINES, WATER, POWER, BLADES, OUTPUT, SALT, BEARING = PHRASES[:7]


class Judge:
    """Before a pool of five phrases. Extractor `one` has two more candidates, which nobody is shown."""

    def __init__(self, **settings):
        lists = (
            predictions("one", [TURBINES, WATER, POWER, OUTPUT, SALT, BEARING]),
            predictions("two", [TURBINES, POWER, BLADES, WATER]),
        )
        self.study = shared_study(extractors=lists, list_policy="top", top_n=4, **settings)
        self.review = next_review(make_participant(self.study))
        self.client = client_of(self.review.judge)
        self.address = f"/api/v1/documents/{self.review.document_id}/"
        self.ids = {each["text"]: each["id"] for each in self.seen()["phrases"]}

    def seen(self):
        return self.client.get(self.address).json()

    def say(self, phrase, verdict="accept", **more):
        address = f"/api/v1/phrases/{self.ids[phrase]}/judgment/"
        return self.client.put(address, {"verdict": verdict, **more}, content_type="application/json")

    def add(self, text):
        return self.client.post(f"{self.address}phrases/", {"text": text}, content_type="application/json")


@pytest.fixture
def judge():
    return Judge()


@pytest.fixture
def study(judge):
    judge_all(judge.review, submit=False)
    judge.say(WATER, "too_general", correction="=coastal current")
    judge.say(OUTPUT, same_as=judge.ids[POWER])
    for text in (BEARING, "fishing boats", "ocean energy"):
        judge.add(text)
    submit_review(judge.review)
    return judge.study


def test_what_a_save_leaves_out_is_kept_and_null_takes_it_back(judge):
    judge.say(OUTPUT, correction=" power  yield ", same_as=judge.ids[POWER])
    kept = judge.say(OUTPUT, "nonsense").json()
    assert (kept["correction"], kept["same_as"]) == ("power yield", judge.ids[POWER])
    judge.say(OUTPUT, correction=None, same_as=None)
    [stored] = (each for each in judge.seen()["phrases"] if each["text"] == OUTPUT)
    assert (stored["correction"], stored["same_as"]) == ("", None)


def test_a_phrase_is_the_same_only_as_another_of_its_own_list(judge):
    strangers = next_review(make_participant(judge.study)).items.first().public_id
    for twin in (judge.ids[OUTPUT], strangers):
        assert "another phrase of its list" in judge.say(OUTPUT, same_as=twin).json()["detail"]
    assert not any(each["verdict"] for each in judge.seen()["phrases"])


def test_a_phrase_is_added_once_and_not_if_it_is_listed(judge):
    first, again, listed = map(judge.add, ["ocean current", "Ocean Currents", "Tidal turbine"])
    assert [each.status_code for each in (first, again, listed)] == [201, 200, 200]
    assert listed.json() == {"id": judge.ids[TURBINES], "text": TURBINES, "listed": True}
    assert [each["text"] for each in judge.seen()["added"]] == ["ocean current"]
    assert judge.client.delete(first["Location"]).status_code == 204
    assert judge.seen()["added"] == []


@pytest.mark.parametrize("text", ["", " ", "?!", "x" * 301])
def test_what_is_no_phrase_is_refused(judge, text):
    assert judge.add(text).status_code == 400


def test_a_study_can_turn_each_off():
    judge = Judge(corrections=False, same_as=False, additions=False)
    answers = judge.say(WATER, correction="sea"), judge.say(WATER, same_as=judge.ids[POWER]), judge.add("sea")
    assert [each.status_code for each in answers] == [400] * 3
    page = judge.client.get(f"/documents/{judge.review.document_id}/").text
    assert not any(words in page for words in ("Same as", "Correct", "keyphrase missing"))


def test_settings_from_a_program_that_does_not_know_the_switches_leave_them(judge):
    admin = client_of(make_participant(judge.study, Role.ADMIN))
    form = form_on(admin, "/studies/trial/settings/")
    form.send(**dict.fromkeys([*form.named("seen"), "corrections", "same_as", "additions"]), title="New")
    assert Study.objects.values_list("title", "additions").get() == ("New", True)
    form_on(admin, "/studies/trial/settings/").send(additions=None)
    assert Study.objects.values_list("corrections", "additions").get() == (True, False)


def test_the_plain_form_takes_all_three_and_keeps_what_it_cannot(judge):
    def fields(phrase, **values):
        return {f"{name}-{judge.ids[phrase]}": value for name, value in values.items()}

    form = form_on(judge.client, f"/documents/{judge.review.document_id}/")
    page = form.send(
        **fields(WATER, verdict="accept", correction="coastal current", same="Electric Power"),
        **fields(BLADES, verdict="accept", same="propeller"),
        added="ocean energy\n\ntidal turbine",
    )
    stored = {each["text"]: (each["correction"], each["same_as"]) for each in judge.seen()["phrases"]}
    assert stored[WATER] == ("coastal current", judge.ids[POWER])
    assert (
        "No other phrase of your list reads “propeller”" in page.text and "in your list already" in page.text
    )
    assert [each["text"] for each in judge.seen()["added"]] == ["ocean energy"]


def test_researchers_get_repeats_recall_and_ranks_and_the_same_accept_ratio(study):
    numbers = numbers_of(study)
    one, two = numbers["extractors"].values()
    assert (numbers["judged"], numbers["accept_ratio"]) == (5, 4 / 5)
    assert (one["repeat_share"], two["repeat_share"]) == (1 / 4, 0)
    assert (one["recall"], one["recall_with_added"]) == approx((3 / 4, 3 / 7))
    assert numbers["suggestions"]["added_phrases"] == [
        {"text": "fishing boats", "present": True, "candidate": False, "ranks": {"one": None, "two": None}},
        {"text": BEARING, "present": True, "candidate": True, "ranks": {"one": 6, "two": None}},
        {"text": "ocean energy", "present": False, "candidate": False, "ranks": {"one": None, "two": None}},
    ]
    corrected = {"text": WATER, "correction": "=coastal current", "extractors": ["one", "two"]}
    assert numbers["suggestions"]["corrections"] == [corrected]
    page = client_of(make_participant(study, Role.RESEARCHER)).get("/studies/trial/results/suggestions/")
    assert "=coastal current" in page.text and "ocean energy" in page.text


def test_an_export_holds_them_and_gives_the_same_numbers(study, tmp_path):
    table = zipfile.ZipFile(exported(study, tmp_path / "a.zip")).read("judgments.csv").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(table)))
    assert {row["phrase"] for row in rows if row["kind"] == "added"} == {
        BEARING,
        "fishing boats",
        "ocean energy",
    }
    assert {row["correction"] for row in rows} == {"", "'=coastal current"}
    assert [(row["phrase"], row["same_as"]) for row in rows if row["same_as"]] == [(OUTPUT, POWER)]
    ours, theirs = numbers_of(study), numbers_of(reimported(study, tmp_path / "b.zip"))
    assert all(ours[key] == theirs[key] for key in ("suggestions", "extractors", "left_out"))


def test_added_and_corrected_phrases_join_the_gold(study):
    gold = {TURBINES, POWER, BLADES, OUTPUT, "=coastal current", BEARING, "fishing boats", "ocean energy"}
    [line] = benchmark_lines(Selection(study_data(study)))
    assert set(json.loads(line)["keyphrases"]["judges"]) == gold
    study.participants.update(allows_training=True)
    [example] = training_examples(study_data(study))
    assert ({forms[0] for forms in example.gold}, example.rejected) == (gold, (WATER,))


def test_a_corrected_plural_is_right_and_no_longer_wrong(judge):
    judge_all(judge.review, submit=False)
    judge.say(BLADES, "nonsense", correction="rotor blade")
    submit_review(judge.review)
    judge.study.participants.update(allows_training=True)
    [example] = training_examples(study_data(judge.study))
    assert ("rotor blade",) in example.gold and not example.rejected


def test_those_of_an_excluded_judge_count_nowhere(study):
    exclude(None, study.participants.get(), "Rushed")
    assert "suggestions" not in numbers_of(study)


def test_a_pilot_sets_them_aside_and_keeps_them(study, tmp_path):
    end_pilot(study, None)
    assert not Addition.objects.exists() and "suggestions" not in numbers_of(study)
    again = reimported(study, tmp_path / "a.zip")
    rows = zipfile.ZipFile(exported(again, tmp_path / "b.zip")).read("judgments.jsonl").splitlines()
    assert [json.loads(row)["pilot_kind"] for row in rows].count("added") == 3
