"""Previews, pilots and copies."""

import io
import json
import zipfile

import pytest
from django.core.management import call_command

from analysis.study.export.reading import ExportFile
from analysis.study.export.records import JudgmentRecord, PilotReviewRecord
from studyapp.core.refusals import Refused
from studyapp.lifecycle.deleting import delete_study
from studyapp.lifecycle.editing import is_frozen, save_study
from studyapp.lifecycle.personal_copy import write_copy
from studyapp.lifecycle.pilots import end_pilot
from studyapp.lifecycle.withdrawal import withdraw
from studyapp.models import Judgment, Ranking, Role, Study
from studyapp.reviews.judging import Save, record_judgment
from tests.forms import form_on
from tests.jobs.pending import run_pending
from tests.lifecycle.steps import exported, numbers_of, reimported
from tests.shared_documents import PHRASES, predictions, review_next, shared_study
from tests.studies import SHORT_TEXT, client_of, judge_all, make_participant, make_review

pytestmark = pytest.mark.django_db
SETTINGS = "/studies/trial/settings/"


@pytest.fixture
def study():
    lists = [predictions("system", PHRASES[:3], ["doc-0", "paper"])]
    return shared_study(1, lists, own_documents=True, completion_code="C0DE")


def pilot_rows(study, path, **options):
    return [row for row in ExportFile(exported(study, path, **options)).records(JudgmentRecord) if row.pilot]


def test_a_preview_by_the_crowd_link_ends_on_the_code_and_leaves_no_trace(study):
    admin = make_participant(study, Role.ADMIN)
    page = form_on(client_of(admin), SETTINGS, f"{SETTINGS}preview/").send(crowd="")
    link, preview = page.redirect_chain[-1][0], study.previews.get()
    assert client_of(make_participant(study)).get(link).status_code == 403
    assert (
        client_of(make_participant(study)).post(f"/studies/{preview.slug}/join/").url
        == preview.get_absolute_url()
    )
    page.client.post(link, {"consent": "on"})
    review_next(preview.participants.get(user=admin.user))
    assert "C0DE" in page.client.get(preview.get_absolute_url()).text
    assert preview.slug not in page.client.get("/studies/").text
    assert not is_frozen(study) and numbers_of(study)["judged"] == 0
    form_on(page.client, preview.get_absolute_url(), f"{SETTINGS}preview/end/").send()
    assert Study.objects.get() == study and not Judgment.objects.exists()


def test_a_study_is_deleted_with_its_previews(study):
    form_on(client_of(make_participant(study, Role.ADMIN)), SETTINGS, f"{SETTINGS}preview/").send()
    delete_study(study)
    assert not Study.objects.exists()


def test_a_pilots_verdicts_outlast_other_lists_and_verdicts_and_count_nowhere(study, tmp_path):
    judge = make_participant(study)
    review_next(judge, verdict="nonsense")
    record_judgment(make_review(judge, SHORT_TEXT).items.first(), Save("accept", "In my words"))
    assert end_pilot(study, None) == 4 and not is_frozen(study)
    with pytest.raises(Refused, match="no pilot to end"):
        end_pilot(study, None)
    study.verdicts = [
        {"key": side, "label": side, "meaning": "", "counts_as": side} for side in ("accept", "reject")
    ]
    save_study(study, [predictions("other", PHRASES[4:6], ["doc-0", "paper"])])
    run_pending()
    review_next(judge)
    judge_all(judge.assignments.get(document__origin="own"), "reject")

    numbers = numbers_of(study)
    assert (numbers["judged"], numbers["accept_ratio"], numbers["left_out"]["pilot"]) == (4, 0.5, 4)
    twin = reimported(study, tmp_path / "study.zip", with_text=True)
    assert numbers_of(twin) == numbers
    for each in (study, twin):
        rows = pilot_rows(each, tmp_path / "again.zip")
        assert sorted(row.verdict for row in rows) == ["accept", *["nonsense"] * 3]
        assert {(row.kind, row.counted, row.extractor, row.comment) for row in rows} == {
            ("pilot", False, "system", None)
        }
        assert len(list(ExportFile(tmp_path / "again.zip").records(PilotReviewRecord))) == 2
    assert "In my words" in [row.comment for row in pilot_rows(twin, tmp_path / "again.zip", with_text=True)]


def test_a_judge_can_download_their_pilot_verdicts_and_withdraw_them(study, tmp_path):
    judge, copy = make_participant(study), io.BytesIO()
    review_next(judge)
    call_command("study", "end-pilot", "trial")
    write_copy(judge, copy)
    assert len(json.loads(zipfile.ZipFile(copy).read("data.json"))["pilot_reviews"][0]["phrases"]) == 3
    withdraw(judge)
    assert pilot_rows(study, tmp_path / "study.zip") == []


def test_a_copy_has_the_shared_documents_and_their_lists_and_none_of_the_people(study, capsys):
    judge = make_participant(study)
    review_next(judge)
    make_review(judge, SHORT_TEXT)
    call_command("study", "copy", "trial")
    twin = Study.objects.get(slug=capsys.readouterr().out.strip())
    assert (twin.slug, twin.completion_code, is_frozen(twin), twin.participants.count()) == (
        "trial-2",
        "C0DE",
        False,
        0,
    )
    assert twin.documents.get().external_id == "doc-0" and run_pending() == 0
    delete_study(study)
    assert list(Ranking.objects.order_by("rank").values_list("phrase__text", flat=True)) == PHRASES[:3]
    twin.list_policy, twin.top_n = "top", 2
    save_study(twin, list(twin.extractors.all()))
    run_pending()
    assert review_next(make_participant(twin)).items.count() == 2
