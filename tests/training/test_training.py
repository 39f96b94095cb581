import io
import zipfile

import pytest

from analysis.training.sources import open_source
from studyapp.lifecycle.export_options import Options
from studyapp.lifecycle.exporting import export_study
from studyapp.models import Artifact, Document, Judgment, Role
from studyapp.reviews.judging import Save, record_judgment, submit_review
from studyapp.reviews.progress import required_items
from studyapp.studies.extractors import artifacts_for, trained_config
from studyapp.studies.membership import give_consent
from tests.invented_reports import reports
from tests.jobs.pending import run_pending
from tests.studies import client_of, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db
PAGE = "/studies/trial/training/"


@pytest.fixture
def study():
    return make_study(extractors=["jury"], list_policy="all")


@pytest.fixture
def admin(study):
    return make_participant(study, Role.ADMIN)


def review(study, chosen, allows_training=True):
    """A new judge accepts the equipment in each report, and nothing else."""
    judge = make_participant(study)
    give_consent(judge, allows_training)
    for report in chosen:
        assignment = make_review(judge, f"{report.title}\n\n{report.text}")
        for item in required_items(assignment):
            record_judgment(item, Save("accept" if item.phrase.text in report.equipment else "too_general"))
        submit_review(assignment)


def train(admin):
    client = client_of(admin)
    client.post(PAGE)
    run_pending()
    return client.get(PAGE).text


@pytest.mark.slow
def test_an_admin_trains_a_model_that_another_study_can_use(study, admin):
    review(study, reports(20))
    page = train(admin)
    assert "The new model is better." in page
    assert "in 5 held-out documents" in page

    [artifact] = artifacts_for(admin.user, Artifact.Kind.MODEL)
    follow_up = make_study("follow-up", [trained_config(artifact)], list_policy="top", top_n=1)
    [unseen] = reports(1, skip=50)
    assignment = make_review(make_participant(follow_up), f"{unseen.title}\n\n{unseen.text}")
    [first] = required_items(assignment)
    assert first.phrase.text in unseen.equipment

    address = f"{PAGE}{study.trainings.get().pk}/model.zip"
    assert zipfile.ZipFile(io.BytesIO(client_of(admin).get(address).content)).namelist() == [
        "documents.npz",
        "jury.npz",
        "model.json",
    ]
    assert client_of(make_participant(study, Role.RESEARCHER)).get(address).status_code == 403


@pytest.mark.slow
def test_judges_who_did_not_allow_training_are_not_learned_from(study, admin):
    review(study, reports(2))
    review(study, reports(9, skip=2), allows_training=False)
    page = train(admin)
    assert "too few judgments to learn from" in page
    assert "in 2 different documents" in page
    assert "which leaves out 9" in page
    assert not Artifact.objects.exists()


def test_a_study_without_verdicts_says_that_there_are_too_few(admin):
    assert "too few judgments to learn from" in train(admin)


@pytest.mark.slow
def test_an_export_with_text_gives_the_command_the_same_verdicts(study, tmp_path):
    review(study, reports(10))
    (tmp_path / "trial.zip").write_bytes(b"".join(export_study(study, Options(with_text=True))))
    source = open_source(tmp_path / "trial.zip", None, print)
    accepted = Judgment.objects.filter(verdict="accept").values_list("item__phrase__text", flat=True)
    assert sorted(item[0] for example in source.train for item in example.gold) == sorted(accepted)


def test_a_second_click_does_not_start_a_second_training(study, admin):
    client = client_of(admin)
    client.post(PAGE)
    assert "is under way" in client.post(PAGE, follow=True).text
    assert study.trainings.count() == 1


@pytest.mark.parametrize("role", [Role.JUDGE, Role.RESEARCHER])
def test_only_admins_see_the_page_or_start_a_training(study, role):
    client = client_of(make_participant(study, role))
    assert (client.get(PAGE).status_code, client.post(PAGE).status_code) == (403, 403)
    assert not study.trainings.exists()


def test_a_study_without_english_cannot_train_jury():
    study = make_study(languages=["fr"])
    page = client_of(make_participant(study, Role.ADMIN)).post(PAGE, follow=True).text
    assert "jury learns from English only" in page
    assert not study.trainings.exists()


@pytest.mark.slow
def test_reviews_in_other_languages_are_left_out_and_counted(study, admin):
    review(study, reports(2))
    Document.objects.filter(pk=Document.objects.latest("pk").pk).update(language="fr")
    page = train(admin)
    assert "leaves out 1 review in other languages" in page
    assert "in 1 different documents" in page
