import io
import json
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import User

from studyapp.core.models import AuditEntry
from studyapp.models import Assignment, Judgment, ReviewDigest, Role, Study
from studyapp.reviews.allocation import next_review
from studyapp.reviews.judging import Save, record_judgment
from studyapp.reviews.ratings import lists_to_rate, rate
from tests.shared_documents import PHRASES, predictions, review_next, shared_study
from tests.studies import SHORT_TEXT, client_of, judge_all, make_participant, make_review

pytestmark = pytest.mark.django_db
OWN_TEXT = f"{SHORT_TEXT} The prototype is called Zephyrine."
WITHDRAW = "/studies/trial/withdraw/"


@pytest.fixture
def judge():
    """They have judged an own and a shared document, as has one other judge."""
    ids = ["doc-0", "paper.txt"]
    extractors = [predictions("alphasys", PHRASES[:4], ids), predictions("betasys", PHRASES[2:6], ids)]
    study = shared_study(1, extractors, own_documents=True, rate_lists=True, attention_checks=1, repeats=1)
    review_next(make_participant(study), verdict="nonsense")
    judge = make_participant(study)
    judge.crowd_id, judge.background = "crowd-7731", {"Field?": "Oceanography"}
    judge.save()
    judge_all(make_review(judge, OWN_TEXT))
    shared = next_review(judge)
    record_judgment(shared.items.first(), Save("accept", "My own remark"))
    judge_all(shared)
    rate(shared, {blind.id: 4 for blind in lists_to_rate(shared)})
    return judge


def whole_database():
    tables = [list(model._base_manager.values_list()) for model in apps.get_models()]
    values = [value for table in tables for row in table for value in row]
    return " ".join(str(bytes(value) if isinstance(value, memoryview) else value) for value in values)


def test_the_download_has_all_that_the_judge_gave_and_nothing_of_the_extractors(judge):
    answer = client_of(judge).get("/studies/trial/my-data.zip")
    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    text, upload = (archive.read(name).decode() for name in archive.namelist())
    data = json.loads(text)
    assert upload == OWN_TEXT
    assert (data["participant_id"], data["background"]) == ("crowd-7731", {"Field?": "Oceanography"})
    assert [[phrase["verdict"] for phrase in review["phrases"]] for review in data["reviews"]] == [
        ["accept"] * 8
    ] * 2
    assert [entry["rating"] for entry in data["reviews"][1]["list_ratings"]] == [4, 4]
    assert "My own remark" in text
    for hidden in ("alphasys", "betasys", '"rank"', '"score"', '"kind"', '"check"', '"repeat"', "nonsense"):
        assert hidden not in text


def test_withdrawing_leaves_a_counted_pseudonym_and_no_other_trace(judge):
    client, traces = client_of(judge), ["Zephyrine", "crowd-7731", "Oceanography", "My own remark"]
    Study.objects.update(is_open=False)
    assert WITHDRAW in client.get("/account/").text
    assert "remain in backups" in client.post(WITHDRAW).text  # not confirmed
    assert all(trace in whole_database() for trace in traces)

    assert "your account are deleted" in client.post(WITHDRAW, {"confirm": "on"}, follow=True).text
    left = whole_database().split()
    assert not [trace for trace in traces if trace in " ".join(left)] and judge.user.username not in left
    assert set(Judgment.objects.values_list("verdict", flat=True)) == {"nonsense"}
    assert Assignment.objects.count() == ReviewDigest.objects.count() == 1
    assert AuditEntry.objects.get(action="judge withdrew").actor == judge.pseudonym
    researcher = client_of(make_participant(judge.study, Role.RESEARCHER))
    results = researcher.get("/api/v1/studies/trial/results/").json()
    assert (results["judged"], results["withdrawn"]) == (6, 1)


def test_an_account_that_is_in_another_study_stays(judge):
    shared_study(0, slug="other").participants.create(user=judge.user)
    client = client_of(judge)
    client.post(WITHDRAW, {"confirm": "on"})
    assert [place.study.slug for place in User.objects.get(pk=judge.user.pk).participations.all()] == [
        "other"
    ]
    assert client.get("/account/").status_code == 200


def test_an_admin_who_withdraws_their_verdicts_still_runs_the_study():
    admin = make_participant(shared_study(), Role.ADMIN)
    review_next(admin)
    client = client_of(admin)
    client.post(WITHDRAW, {"confirm": "on"})
    assert not Judgment.objects.exists()
    assert "Withdrew" in client.get("/studies/trial/people/").text
