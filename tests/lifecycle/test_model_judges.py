"""A language model as a judge, against a real server on loopback."""

import json
import time
import zipfile

import pytest
from django.core.management import call_command
from django.db.models.functions import Now

from extractor.errors import KeyjuryError
from studyapp.core.models import AuditEntry
from studyapp.jobs import states
from studyapp.lifecycle.copying import copy_study
from studyapp.lifecycle.deleting import delete_study
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.model_judges import asking, starting
from studyapp.lifecycle.model_judges.planning import plan_for
from studyapp.lifecycle.pilots import end_pilot
from studyapp.lifecycle.standing import standing_of
from studyapp.lifecycle.withdrawal import withdraw
from studyapp.models import ModelFailure, ModelJudge, ModelVerdict, Role
from studyapp.studies.extractors import model_config
from studyapp.studies.membership import give_consent
from tests.extractor.models.remote.conftest import own_environment, service, waits  # noqa: F401
from tests.extractor.models.remote.service import choice, completion, failure
from tests.forms import form_on
from tests.jobs.pending import run_pending
from tests.lifecycle.steps import add, exported, numbers_of, reimported
from tests.pages.writes.world import stored
from tests.shared_documents import PHRASES, predictions, review_next, share, shared_study
from tests.studies import SHORT_TEXT, client_of, judge_all, make_participant, make_review, make_user

pytestmark = pytest.mark.django_db
PAGE, START = "/studies/trial/model-judge/", "/studies/trial/model-judge/start/"
REFUSAL = choice(None, refusal="I cannot help with that.")


def message(body):
    return body["messages"][0]["content"]


def asked(body):
    return json.loads(message(body).split("<phrases>")[1].split("</phrases>")[0])


def verdict_on(phrase):
    return "accept" if "power" in phrase else "too_general"


def judging(body):
    return choice(json.dumps({phrase: verdict_on(phrase) for phrase in sorted(asked(body))}))


@pytest.fixture
def model(service):  # noqa: F811
    service.answers(judging)
    service.spec = f"llm,url={service.url},model=sage"
    return service


@pytest.fixture
def run(model, capsys):
    """The command. Returns what it printed, and leaves only its own requests in `model.requests`."""

    def command(study, *options, parameters=""):
        model.requests.clear()
        call_command("study", "judge", study.slug, "--model", model.spec + parameters, *options)
        return "".join(capsys.readouterr())

    return command


def after_each_answer(monkeypatch, action):
    """The mock's own thread could not see the test's transaction."""
    count = asking._Review._count_request
    monkeypatch.setattr(asking._Review, "_count_request", lambda review: (count(review), action()))


def change(study, **settings):
    vars(study).update(settings)
    save_study(study, list(study.extractors.all()))


def with_upload(**settings):
    lists = predictions("system", PHRASES, ids=["doc-0", "paper"])
    study = shared_study(extractors=[lists], own_documents=True, **settings)
    judge = make_participant(study)
    return study, judge, make_review(judge, f"{SHORT_TEXT} A secret.")


def has_sent_the_upload(model):
    return any("A secret." in message(request.body) for request in model.requests)


def test_it_judges_blind_from_the_studys_instructions_and_verdicts(model, run):
    lists = [predictions("alpha", PHRASES[:9]), predictions("omega", PHRASES[5:])]
    study = shared_study(2, lists, instructions="Think {of} an index.", attention_checks=2, repeats=1)
    study.documents.update(keywords=["own keyword"], gold=[["gold phrase"]])
    review_next(make_participant(study), verdict="nonsense")
    before = numbers_of(study), standing_of(study)
    assert run(study).startswith(f"2 requests to {model.url}, for sage to judge 24 phrases in 2 documents.")
    first, second = (request.body for request in model.requests)
    assert sorted(asked(first)) == sorted(PHRASES) and PHRASES != asked(first) != asked(second)
    told = ["Think {of} an index.", SHORT_TEXT, '"too_general": Too general. Related, but would fit']
    assert all(part in message(first) for part in told)
    assert not any(word in json.dumps(first) for word in ("alpha", "omega", "own keyword", "gold phrase"))
    verdicts = list(ModelVerdict.objects.values_list("phrase__text", "verdict"))
    assert sorted(verdicts) == sorted([(phrase, verdict_on(phrase)) for phrase in PHRASES] * 2)
    assert before[0].items() <= numbers_of(study).items() and standing_of(study) == before[1]


def test_a_dry_run_and_a_no_at_the_terminal_send_and_store_nothing(model, run, monkeypatch):
    study = shared_study()
    before = stored()
    assert run(study, "--dry-run", parameters=",count=5").startswith("3 requests")
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda question: "n")
    assert run(study).startswith("1 request") and not model.requests and stored() == before
    run(study, "--yes", parameters=",count=5")
    assert [len(asked(request.body)) for request in model.requests] == [4, 4, 4]


@pytest.mark.parametrize(
    ("spec", "cause"),
    [("mprank", "no language model"), ("llm", "needs the address"), ("llm,prompt=Hi", "takes no prompt")],
)
def test_what_cannot_judge_is_refused(spec, cause):
    with pytest.raises(KeyjuryError, match=cause):
        plan_for(shared_study(), spec)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure("Bad key", 401), "valid key"),
        (failure("No more", 429, code="insufficient_quota"), "quota"),
        (failure("Your credit balance is too low"), "quota"),
    ],
)
def test_a_bad_key_or_spent_quota_stops_it_and_the_next_run_asks_for_the_rest(
    model, run, monkeypatch, reply, cause
):
    monkeypatch.setenv("KEYJURY_LLM_API_KEY", "sk-very-secret")
    study = shared_study(3)
    model.answers(judging, reply, judging)
    with pytest.raises(KeyjuryError, match=cause):
        run(study)
    assert (len(model.requests), ModelVerdict.objects.count()) == (2, 12)
    assert model.requests[0].authorization == "Bearer sk-very-secret"
    assert "sk-very" not in f"{stored()} {list(AuditEntry.objects.values())}"
    assert "36 model-labelled verdicts" in run(study, parameters=",timeout=9") and len(model.requests) == 2
    assert run(study).startswith("0 requests") and not model.requests


def test_a_later_round_asks_only_for_its_new_phrases(model, run):
    study = shared_study()
    review_next(make_participant(study))
    run(study)
    add(study, predictions("late", [PHRASES[0], "Fishing boats"]))
    run(study)
    assert [asked(request.body) for request in model.requests] == [["Fishing boats"]]


def test_refused_documents_are_recorded_and_hold_up_no_other(model, run):
    study = shared_study(5)
    model.answers(REFUSAL, REFUSAL, choice("", "content_filter"), failure("Inspection failed"), judging)
    assert "doc-0: The model refused this text" in run(study)
    assert (len(model.requests), ModelFailure.objects.count(), ModelVerdict.objects.count()) == (5, 4, 12)
    run(study)
    assert (ModelFailure.objects.count(), ModelVerdict.objects.count()) == (0, 60)


def test_incomplete_answers_store_nothing_and_soon_stop_it(model, run):
    study = shared_study(5)
    model.answers(lambda body: choice(json.dumps(dict.fromkeys(asked(body)[1:], "accept"))))
    with pytest.raises(KeyjuryError, match="3 documents in a row"):
        run(study, parameters=",retries=1")
    assert len(model.requests) == 6 and "must have each of the phrases" in message(model.requests[1].body)
    assert not ModelVerdict.objects.exists() and "no verdicts on" in ModelFailure.objects.first().cause
    model.answers(judging)
    run(study, parameters=",structured=true")
    first = model.requests[0].body
    assert "Report 3" in message(first)
    assert first["response_format"]["json_schema"]["schema"]["required"] == asked(first)


def test_an_overlong_text_and_a_list_that_is_cut_off_are_halved(model, run):
    study = shared_study(0)
    share(study, 0, "filler " * 600 + SHORT_TEXT)
    run_pending()

    def small(body):
        if message(body).count("filler") > 300:
            return failure("This exceeds the context length")
        return choice('{"tid', "length") if len(asked(body)) > 6 else judging(body)

    model.answers(small)
    assert "Shortened to the first 400 words" in run(study, parameters=",part_words=400")
    assert ModelVerdict.objects.count() == 12
    last = model.requests[-1].body
    assert all(phrase in message(last).split("</document>")[0].lower() for phrase in asked(last))


def test_a_stopped_run_sends_no_more(model, monkeypatch):
    judge = starting.start(plan_for(shared_study(3), model.spec), None)
    after_each_answer(monkeypatch, lambda: starting.stop(judge, None))
    run_pending()
    assert (len(model.requests), judge.verdicts.count()) == (1, 12)


def test_ctrl_c_leaves_no_job_for_a_worker(model, run, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    after_each_answer(monkeypatch, interrupt)
    with pytest.raises(KeyboardInterrupt):
        run(shared_study(2))
    assert (run_pending(), ModelJudge.objects.get().is_pending, ModelVerdict.objects.count()) == (
        0,
        False,
        12,
    )


def test_the_command_takes_over_from_a_dead_process(model, run):
    study = shared_study(2)
    starting.start(plan_for(study, model.spec), None)
    states.held(states.claim_next(None)).update(lease_expires_at=Now())
    time.sleep(0.01)
    assert "under way in another process" in run(study) and len(model.requests) == 2


def test_no_more_is_sent_than_was_confirmed(model):
    study = shared_study()
    plan = plan_for(study, model.spec)
    assert starting.start(plan, None) == starting.start(plan_for(study, model.spec), None)
    study.model_judges.update(status="ready")
    share(study, 1)
    run_pending()
    study.model_judges.update(status="queued")
    run_pending()
    assert len(model.requests) == 1
    with pytest.raises(KeyjuryError, match="changed meanwhile"):
        starting.start(plan, None)


def test_an_upload_goes_only_to_a_host_in_the_terms_that_its_judge_agreed_to(model, run):
    study, judge, _ = with_upload(model_judge_hosts="127.0.0.11")
    assert "have not agreed that uploads go to 127.0.0.1: 1 document" in run(study)
    assert len(model.requests) == 1 and not has_sent_the_upload(model)
    settings = form_on(client_of(make_participant(study, Role.ADMIN)), "/studies/trial/settings/")
    settings.send(model_judge_hosts=f"Other.example {model.url}")
    study.refresh_from_db()
    assert "outside service (127.0.0.1, other.example) that judges" in study.terms.last().consent_text
    assert run(study).startswith("0 requests")
    give_consent(study.participants.get(pk=judge.pk))
    run(study)
    assert has_sent_the_upload(model)


def test_the_notice_of_a_remote_extractor_covers_only_later_uploads(model, run):
    study, judge, _ = with_upload()
    model.answers(completion(["cable route"]))
    add(study, model_config(model.spec))
    judge.study.refresh_from_db()
    give_consent(judge)
    make_review(judge, f"{SHORT_TEXT} A later one.")
    model.answers(judging)
    run(study)
    assert len(model.requests) == 2 and not has_sent_the_upload(model)


@pytest.mark.parametrize("withdraws", [True, False])
def test_consent_is_checked_when_the_request_is_made(model, run, monkeypatch, withdraws):
    study, judge, _ = with_upload(model_judge_hosts="127.0.0.1")

    def take_back():
        change(study, model_judge_hosts="")
        withdraw(judge) if withdraws else give_consent(judge)

    after_each_answer(monkeypatch, take_back)
    assert run(study).startswith("2 requests") and not has_sent_the_upload(model)


def test_a_study_without_uploads_keeps_its_terms(run):
    study = shared_study()
    change(study, model_judge_hosts="127.0.0.1")
    run(study)
    assert study.terms.count() == 1


def test_its_verdicts_go_with_a_withdrawal_and_with_the_study(run):
    study, judge, review = with_upload(model_judge_hosts="127.0.0.1")
    judge_all(review)
    run(study)
    assert ModelVerdict.objects.count() == 24
    withdraw(judge)
    assert ModelVerdict.objects.count() == 12
    copy = copy_study(study, None)
    delete_study(study)
    assert not ModelJudge.objects.exists() and copy.model_judge_hosts == "127.0.0.1"


def test_its_verdicts_outlast_a_pilot_and_new_instructions_but_not_new_lists(model, run):
    study = shared_study()
    review_next(make_participant(study))
    run(study)
    end_pilot(study, None)
    assert run(study).startswith("0 requests")
    change(study, instructions="Be strict.")
    assert "It starts anew, since sage had other instructions" in run(study)
    assert {judge.name: judge.verdicts.count() for judge in ModelJudge.objects.all()} == {
        "sage": 12,
        "sage (2)": 12,
    }
    change(study, verdicts=[study.verdicts[0], study.verdicts[1] | {"key": "no"}])
    assert not ModelJudge.objects.exists()


def test_its_verdicts_travel_in_a_file_of_their_own(model, run, study, tmp_path):
    def member(name):
        return zipfile.ZipFile(exported(study, tmp_path / "study.zip")).read(name).decode()

    people = member("judgments.csv")
    run(study)
    assert member("judgments.csv") == people and "model-labelled" in member("codebook.md")
    assert len(member("model_verdicts.csv").splitlines()) == 1 + 8
    columns = ("judge__name", "phrase__text", "verdict", "judged_at")
    again = reimported(study, tmp_path / "again.zip", with_text=True)
    old, new = (
        set(ModelVerdict.objects.filter(judge__study=each).values_list(*columns)) for each in (study, again)
    )
    assert old == new and again.model_judges.get().spec == ""
    assert run(again).startswith("0 requests")


def test_documents_without_text_are_left_out_and_said_to_be(model, run, study, tmp_path):
    assert "without text: 2 documents" in run(reimported(study, tmp_path / "bare.zip"))
    assert not model.requests


def test_the_page_shows_the_requests_and_sends_them_once_confirmed(model):
    shared_study(2)
    client = client_of(make_user(is_superuser=True))
    page = form_on(client, PAGE).send(model=f"{model.spec}<i>")
    assert "Send 2 requests" in page.text and "<i>" not in page.text and not ModelJudge.objects.exists()
    seen = page.text.split('name="seen" value="')[1].split('"')[0]
    for _ in range(2):
        client.post(START, {"model": f"{model.spec}<i>", "seen": seen})
        run_pending()
    assert len(model.requests) == 2 and "Model-labelled" in client.get(PAGE).text


def test_a_studys_admin_gets_the_sites_model_and_no_other(model, monkeypatch):
    client = client_of(make_participant(shared_study(), Role.ADMIN))
    assert "This site has no language model" in client.get(PAGE).text
    monkeypatch.setenv("KEYJURY_LLM_URL", model.url)
    monkeypatch.setenv("KEYJURY_LLM_MODEL", "sage")
    for spec in (model.spec, "llm,model=dearer"):
        assert "Only the site’s admins" in client.post(START, {"model": spec}, follow=True).text
    assert not ModelJudge.objects.exists() and "Send 1 request" in form_on(client, PAGE).send().text
    client.post(START, {"model": "llm"})
    run_pending()
    assert ModelVerdict.objects.count() == 12
