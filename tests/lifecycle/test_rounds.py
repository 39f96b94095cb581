"""An extractor that joins after judging has begun."""

import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from pytest import approx

from analysis.study.datasheet import datasheet
from analysis.study.selection import Selection
from studyapp.core.refusals import Locked, Refused
from studyapp.documents.intake import remove_document
from studyapp.lifecycle import adding
from studyapp.lifecycle.withdrawal import withdraw
from studyapp.models import Item, Judgment, Recruitment, Run
from studyapp.results.frames import study_data
from studyapp.reviews.allocation import next_review
from studyapp.reviews.judging import Save, record_judgment
from studyapp.reviews.lists import offer_extras
from studyapp.reviews.next_step import next_step
from studyapp.studies.extractors import model_config
from tests.jobs.pending import run_pending
from tests.lifecycle.steps import add, exported, judge_by, numbers_of, reimported
from tests.shared_documents import PHRASES, predictions, share, shared_study
from tests.studies import SHORT_TEXT, client_of, make_participant, make_review

pytestmark = pytest.mark.django_db
LIKED = {PHRASES[0], PHRASES[4], PHRASES[6]}
LATE = ["Tidal turbine", PHRASES[1], PHRASES[6], PHRASES[7]]  # two are known, and two are new


@pytest.fixture
def study():
    lists = [predictions("one", PHRASES[:4]), predictions("two", PHRASES[2:6])]
    return shared_study(2, lists, judges_per_document=2, documents_per_judge=2)


@pytest.fixture
def judges(study):
    people = [make_participant(study) for _ in range(2)]
    for judge in people * 2:
        judge_by(next_review(judge), LIKED)
    return people


def late(study, name="late", phrases=LATE):
    return add(study, predictions(name, phrases))


def finish(*judges, liked=LIKED):
    return [
        judge_by(review, liked) for judge in judges for review in iter(lambda j=judge: next_review(j), None)
    ]


def test_a_later_round_asks_only_for_the_new_phrases_and_costs_what_was_said(study, judges):
    cost = late(study)
    assert (cost.phrases, cost.new_phrases, cost.reviews, cost.verdicts, cost.minutes) == (8, 4, 4, 20, 1)
    assert next_step(judges[0]).kind == "return"
    reviews = finish(*judges)
    assert len(reviews) == cost.reviews and Item.objects.filter(assignment__round=2).count() == cost.verdicts
    for review in reviews:
        assert {item.phrase.text for item in review.items.filter(kind="core")} == set(PHRASES[6:8])
        assert {item.phrase.text for item in review.items.filter(kind="repeat")} < set(PHRASES[:6])
    assert next_step(judges[0]).kind == "done"


def test_earlier_scores_stay_and_the_newcomer_counts_only_where_its_list_is_whole(study, judges):
    before = numbers_of(study)["extractors"]
    late(study)
    waiting = numbers_of(study)["extractors"]["late"]
    assert (waiting["documents"], waiting["judged"], waiting["precision_at_10"]) == (0, 0, None)
    judge_by(next_review(judges[0]), LIKED)
    assert numbers_of(study)["extractors"]["late"]["documents"] == 1
    finish(*judges, liked={PHRASES[6]})  # who now reject all the old phrases that they meet again
    after = numbers_of(study)["extractors"]
    assert (after["late"]["documents"], after["late"]["precision_at_10"]) == (2, 0.5)
    for key in ("precision_at_10", "yield_at_10", "accept_ratio", "judged"):
        assert [after[name][key] for name in before] == [before[name][key] for name in before]
    assert (before["one"]["recall"], after["one"]["recall"]) == (approx(1 / 2), approx(1 / 3))
    assert "Round 2, for late: 8 verdicts in 4 reviews of 2 documents" in datasheet(
        Selection(study_data(study))
    )


def test_others_stand_in_only_once_the_earlier_judges_have_had_their_time(study, judges):
    late(study)
    stranger = make_participant(study)
    finish(judges[0])
    assert next_review(stranger) is None
    Run.objects.update(created_at=timezone.now() - timedelta(hours=49))
    assert [review.round for review in finish(stranger, liked={})] == [2, 2]
    assert next_review(judges[1]) is None
    assert numbers_of(study)["extractors"]["late"]["precision_at_10"] == (2 / 4 + 1 / 4) / 2


def test_a_judge_who_comes_after_the_newcomer_gets_the_whole_pool_and_no_later_round(study, judges):
    late(study)
    withdraw(judges[1])
    share(study, 2)
    study.documents_per_judge = None
    study.save()
    run_pending()
    reviews = finish(make_participant(study))
    assert [(review.round, review.items.count()) for review in reviews] == [(1, 8)] * 3


def test_extractors_added_together_share_a_round_and_one_with_nothing_new_needs_none(study, judges):
    assert late(study, "known", PHRASES[:2]).verdicts == 0 and next_review(judges[0]) is None
    assert numbers_of(study)["extractors"]["known"]["precision_at_10"] == 0.5
    late(study)
    late(study, "later", PHRASES[7:9])
    assert [(review.round, review.items.filter(kind="core").count()) for review in finish(judges[0])] == [
        (2, 3)
    ] * 2
    late(study, "last", PHRASES[8:10])
    assert [review.round for review in finish(*judges)] == [3, 3, 2, 2, 3, 3]
    assert numbers_of(study)["extractors"]["last"]["documents"] == 2


def test_an_upload_goes_back_to_its_own_judge_alone_and_volunteered_verdicts_are_not_asked_again():
    study = shared_study(
        0, [predictions("one", PHRASES, ["paper"])], own_documents=True, list_policy="top", top_n=4
    )
    judge = make_participant(study)
    first = judge_by(make_review(judge, SHORT_TEXT, authored=True), LIKED)
    offer_extras(first)
    record_judgment(first.items.get(phrase__text=PHRASES[6]), Save("accept"))
    add(study, predictions("late", LATE, ["paper"]))
    Run.objects.update(created_at=timezone.now() - timedelta(hours=49))
    assert next_review(make_participant(study)) is None
    answer = client_of(judge).post("/api/v1/studies/trial/next/").json()
    assert (answer["round"], len(answer["phrases"]), answer["submitted"]) == (2, 4, False)
    assert not any(phrase["verdict"] for phrase in answer["phrases"])
    with pytest.raises(Locked):
        remove_document(next_review(judge))
    assert finish(judge)[0].authored
    assert numbers_of(study)["extractors"]["late"]["precision_at_10"] == 0.5


def test_an_upload_is_not_sent_to_a_service_that_its_judge_never_agreed_to():
    study = shared_study(0, [predictions("one", PHRASES, ["paper"])], own_documents=True)
    judge_by(make_review(make_participant(study), SHORT_TEXT), LIKED)
    service = model_config("firstphrases")
    service.description["remote"] = True
    with pytest.raises(Refused, match="no phrases for any document"):
        add(study, service)


def test_a_crowd_judge_keeps_the_completion_code(study, judges):
    study.completion_code = "C0DE"
    study.save()
    judges[0].recruitment = Recruitment.CROWD
    judges[0].save()
    late(study)
    next_review(judges[0])
    assert (next_step(judges[0]).kind, next_step(judges[0]).completion_code) == ("finish", "C0DE")


def test_a_candidate_shows_nowhere_and_leaves_nothing_behind(study, judges):
    before = numbers_of(study)
    candidate = adding.nominate(study, predictions("late", LATE), None)
    with pytest.raises(Locked, match="still running"):
        adding.confirm(study, candidate, None)
    run_pending()
    assert numbers_of(study) == before and next_review(judges[0]) is None
    adding.discard(study, candidate)
    assert not adding.added_lists(study).exists()


def test_an_export_in_mid_round_imports_to_the_same_numbers_and_goes_on(study, judges, tmp_path):
    late(study)
    finish(judges[0])
    twin = reimported(study, tmp_path / "study.zip", with_text=True)
    assert numbers_of(twin) == numbers_of(study)
    twin.is_open = True
    twin.save()
    assert [review.round for review in finish(make_participant(twin))] == [2, 2]
    assert add(twin, predictions("last", PHRASES[:2])).phrases == 4  # though the export has no dataset ids


def test_the_command_line_scores_a_list_and_then_adds_it(study, judges, tmp_path, capsys):
    path = tmp_path / "late.jsonl"
    path.write_text("\n".join(json.dumps({"id": f"doc-{n}", "predictions": LATE}) for n in range(2)))
    for source in ("trial", exported(study, tmp_path / "study.zip")):
        call_command("score", "--study", source, "--predictions", path, "--format", "json")
        scores = json.loads(capsys.readouterr().out)
        assert [scores[f"precision_at_10{end}"] for end in ("_low", "", "_high")] == [25, 50, 75]
        assert scores["judged_share"] == 50
    verdicts = Judgment.objects.count()
    call_command("study", "add", "trial", "--predictions", path, "--dry-run")
    assert "20 verdicts in 4 reviews" in capsys.readouterr().out and not study.candidates.exists()
    call_command("study", "add", "trial", "--predictions", path, "--name", "mine", "--yes")
    assert "Added mine." in capsys.readouterr().out and Judgment.objects.count() == verdicts
    call_command("study", "status", "trial", "--format", "json")
    assert json.loads(capsys.readouterr().out)["later_reviews_needed"] == 4
