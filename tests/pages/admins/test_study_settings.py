import tomllib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.forms.models import model_to_dict

from studyapp.core.refusals import Locked, Refused
from studyapp.lifecycle import protocol_file as protocol
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.first_start import set_up
from studyapp.lifecycle.list_fields import SegmentsField
from studyapp.lifecycle.study_form import StudyForm
from studyapp.models import Artifact, Judgment, Role, Study
from studyapp.reviews.progress import progress_of
from studyapp.studies.extractors import authors_config, model_config
from studyapp.studies.terms import current_terms
from tests.jobs.pending import run_pending
from tests.studies import client_of, judge_all, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db


def form_data(study=None, **changes):
    """What a browser sends for the settings form as it was shown."""
    shown = {field.name: field.value() for field in StudyForm(instance=study or Study())}
    sent = {
        name: str(value).replace("\n", "\r\n") for name, value in shown.items() if value not in (None, False)
    }
    return {"attention_checks": 0, "repeats": 0, "chosen": ["mprank"]} | sent | changes


def test_a_title_is_enough_for_a_study(admin_client):
    assert "3 min" in admin_client.get("/studies/new/").text
    admin_client.post("/studies/new/", form_data(title="Tides & Turbines"))
    study = Study.objects.get(slug="tides-turbines")
    assert (study.extractors.get().name, study.terms_version) == ("mprank", 1)


def test_extractors_of_every_kind_can_be_chosen_together(admin_client):
    data = form_data(
        title="Many",
        chosen=["mprank", "authors"],
        specs="early = firstphrases\r\npke:YAKE",
        service="http://127.0.0.1:9/extract",
        predictions=SimpleUploadedFile("mine.jsonl", b'{"id": "a", "predictions": ["tides"]}'),
    )
    admin_client.post("/studies/new/", data)
    study = Study.objects.get()
    assert [
        config.name for config in study.extractors.all()
    ] == "mprank authors early pke:YAKE http mine".split()
    assert "leaves this server" in current_terms(study).consent_text


def test_a_bad_predictions_file_is_refused_by_name_and_line_and_nothing_is_kept(admin_client):
    broken = SimpleUploadedFile("mine.jsonl", b'{"id": "a", "predictions": []}\n{"id": "b"}')
    page = admin_client.post("/studies/new/", form_data(title="Mine", predictions=broken))
    assert "mine.jsonl, line 2" in page.text
    assert (Study.objects.count(), Artifact.objects.count()) == (0, 0)


def test_a_network_without_weights_is_refused_before_any_judge_meets_it():
    with pytest.raises(Refused, match="keyjury train copyrnn"):
        model_config("copyrnn")


def test_a_study_admin_cannot_add_a_service():
    study = make_study()
    client = client_of(make_participant(study, Role.ADMIN))
    page = client.post("/studies/trial/settings/", form_data(study, specs="http,url=http://127.0.0.1:9/"))
    assert "for the site" in page.text
    assert study.extractors.count() == 1


def test_saving_unchanged_settings_keeps_the_terms_and_the_lists(admin_client):
    study = make_study()
    review = make_review(make_participant(study))
    items = list(review.items.all())
    assert admin_client.post("/studies/trial/settings/", form_data(study)).status_code == 302
    assert (Study.objects.get().terms_version, list(review.items.all())) == (1, items)


def test_lists_are_drawn_up_again_when_the_policy_changes_before_any_judgment(admin_client):
    study = make_study()
    review = make_review(make_participant(study))
    admin_client.post("/studies/trial/settings/", form_data(study, list_policy="top", top_n=5))
    run_pending()
    assert progress_of(review).required == 5


def test_a_judgment_freezes_extractors_and_lists_but_not_the_rest(admin_client):
    study = make_study()
    judge_all(make_review(make_participant(study)))
    data = form_data(study, list_policy="all", chosen=["textrank"], length_segments="1,000 5,000")
    admin_client.post("/studies/trial/settings/", data)
    study.refresh_from_db()
    assert (study.list_policy, study.extractors.get().name, study.length_segments) == (
        "core",
        "mprank",
        [1000, 5000],
    )
    with pytest.raises(Locked):
        save_study(study, [model_config("textrank")])
    assert Judgment.objects.count() == 18


@pytest.mark.parametrize(
    "typed", ["500, 2000, 10000", "500, 2,000, 10,000", "500,2000,10000", "500;2000 10000"]
)
def test_length_segments_can_be_typed_in_the_usual_ways(typed):
    assert SegmentsField().clean(typed) == [500, 2000, 10_000]


def test_a_study_made_from_a_protocol_has_the_same_settings(admin_user):
    questions = [{"text": "Your field?", "choices": ["biology", "other"]}]
    original = make_study(
        extractors=["textrank", authors_config()], title='The "tide" study', repeats=2, show_context=False,
        questions=questions, length_segments=[300, 3000],
    )  # fmt: skip
    saved = protocol.to_toml(original)
    copy = protocol.create_from_toml(saved.encode(), admin_user, slug="again")
    fields = StudyForm.Meta.fields
    assert model_to_dict(copy, fields) == model_to_dict(original, fields) | {"slug": "again"}
    assert tomllib.loads(protocol.to_toml(copy))["extractors"] == tomllib.loads(saved)["extractors"]


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("title = ", "not a TOML file"),
        ("format = 3", "newer format"),
        ("format = '1'", "without quotes"),
        ("[study]\ntitle = 'T'\nlanguage = 'Italian'", "does not read Italian"),
        ("[study]\ntitle = 'T'\nlanguage = []", "at least one language"),
        ("[study]\ntitle = 'T'\nlanguage = [1]", 'language = "fr"'),
        ("[study]\ntitle = 'T'\nlanguage = 'fr'\nlanguages = ['de']", "Keep one"),
        ("extractors = [{name = 'jury'}]\n[study]\ntitle = 'T'\nlanguage = 'fr'", "jury serves English"),
        ("extractors = []\n[study]\ntitel = 'T'", "no setting “titel”"),
        ("extractors = []\n[study]\ntitle = 'T'", "at least one extractor"),
        ("extractors = []\n[quality]\npractice = 'no'", "wrong type"),
        ("extractors = []\n[study]\ntitle = 'T'\n[lists]\norder = 'random'", "order"),
        ("[study]\ntitle = 'T'\n[[extractors]]\nname = 'x'\nsource = 'trained'", "not in this installation"),
    ],
)
def test_a_faulty_protocol_is_refused_with_its_cause(admin_user, toml, cause):
    with pytest.raises(Refused, match=cause):
        protocol.create_from_toml(toml.encode(), admin_user)


def test_first_start_makes_an_open_study_and_an_admin_without_a_password_once(django_user_model):
    set_up()
    assert Study.objects.get(slug="main").is_open
    assert not django_user_model.objects.get(username="admin").has_usable_password()
    Study.objects.all().delete()
    set_up()
    assert not Study.objects.exists()
