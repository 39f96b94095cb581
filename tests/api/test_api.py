import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from rest_framework.authtoken.models import Token
from rest_framework.test import APIClient

from extractor.readers import limits
from studyapp.documents.intake import SAMPLE_PAPER
from studyapp.models import Assignment, Document, Participant, Role, Study
from tests.jobs.pending import run_pending
from tests.studies import SHORT_TEXT, make_participant, make_study

pytestmark = pytest.mark.django_db

GERMAN = (
    "Die Gezeiten entstehen durch die Anziehung des Mondes und der Sonne. An der Küste steigt und fällt das "
    "Wasser zweimal am Tag, und die Fischer richten ihre Fahrten seit jeher danach aus. Wer bei Ebbe über "
    "das Watt wandert, sollte die Zeit der nächsten Flut genau kennen und rechtzeitig umkehren."
)


def with_token(token):
    return APIClient(headers={"Authorization": f"Token {token}"})


@pytest.fixture
def study():
    return make_study()


@pytest.fixture
def judge(study):
    joined = APIClient().post("/api/v1/studies/trial/join/", {"consent": True}, format="json")
    assert joined.status_code == 201
    return with_token(joined.data["token"])


@pytest.fixture
def researcher(study):
    return with_token(Token.objects.create(user=make_participant(study, Role.RESEARCHER).user))


def upload(client, content, name="paper.txt"):
    return client.post("/api/v1/studies/trial/documents/", {"file": SimpleUploadedFile(name, content)})


def extracted(client, content):
    document_id = upload(client, content).data["id"]
    run_pending()
    return client.get(f"/api/v1/documents/{document_id}/").json()


def test_a_judge_goes_from_upload_to_submission(judge):
    accepted = upload(judge, SAMPLE_PAPER.read_bytes())
    assert (accepted.status_code, accepted.data["status"]) == (202, "queued")
    address = f"/api/v1/documents/{accepted.data['id']}/"
    assert judge.get(address).data["phrases"] == []
    run_pending()

    phrases = judge.get(address).data["phrases"]
    told = {"id", "text", "verdict", "comment", "correction", "same_as", "version"}
    assert {key for phrase in phrases for key in phrase} == told
    assert judge.post(f"{address}submit/").status_code == 400
    for phrase in phrases:
        saved = judge.put(f"/api/v1/phrases/{phrase['id']}/judgment/", {"verdict": "accept"}, format="json")
        assert saved.status_code == 200
    submitted = judge.post(f"{address}submit/").data
    assert submitted["submitted"]
    assert [(p["id"], p["verdict"]) for p in submitted["phrases"]] == [(p["id"], "accept") for p in phrases]
    assert len(judge.post(f"{address}more/").data["extras"]) == 25
    assert Assignment.objects.get().authored is None


@pytest.mark.parametrize("body", [{}, {"consent": False}, {"consent": "perhaps"}, []])
def test_nobody_joins_without_consent(study, body):
    assert APIClient().post("/api/v1/studies/trial/join/", body, format="json").status_code == 400
    assert not Participant.objects.exists()


@pytest.mark.parametrize("change", [{"is_open": False}, {"sign_up": "invitation"}])
def test_a_refused_sign_up_leaves_no_account(study, change, django_user_model):
    Study.objects.update(**change)
    assert APIClient().post("/api/v1/studies/trial/join/", {"consent": True}).status_code == 403
    assert not django_user_model.objects.exists()


def test_the_same_file_twice_is_one_document(judge):
    assert (
        upload(judge, SHORT_TEXT.encode()).data["id"]
        == upload(judge, SHORT_TEXT.encode(), "b.txt").data["id"]
    )
    assert len(judge.get("/api/v1/studies/trial/documents/").json()) == 1


def test_a_short_text_gets_advice_and_is_accepted(judge):
    document = extracted(judge, SHORT_TEXT.encode())
    assert (document["status"], len(document["phrases"])) == ("ready", 10)
    assert "500 words" in document["advice"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (GERMAN.encode(), "English"),
        (b"%PDF-1.4\n1 0 obj <<", "PDF"),
        (b"It is as it was, and so it will be.", "No phrases"),
    ],
)
def test_a_document_that_cannot_be_used_fails_with_its_cause_and_can_be_retried(judge, content, cause):
    document = extracted(judge, content)
    assert document["status"] == "failed"
    assert cause in document["error"]
    assert judge.post(f"/api/v1/documents/{document['id']}/retry/").data["status"] == "queued"


def test_empty_and_oversized_files_are_refused_at_once(judge, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    assert "empty" in upload(judge, b"").data["detail"]
    assert upload(judge, b"x" * 101).status_code == 413
    assert not Document.objects.exists()


def test_a_stale_version_gets_the_stored_verdict_and_delete_takes_a_verdict_back(judge):
    address = f"/api/v1/phrases/{extracted(judge, SHORT_TEXT.encode())['phrases'][0]['id']}/judgment/"
    judge.put(address, {"verdict": "accept", "version": 0}, format="json")
    stale = judge.put(address, {"verdict": "nonsense", "version": 0}, format="json")
    assert (stale.status_code, stale.data["current"]["verdict"]) == (409, "accept")
    assert judge.delete(f"{address}?version=1").data["verdict"] is None


@pytest.mark.parametrize("verdict", ["reject", "", None, 1])
def test_only_the_four_verdicts_are_stored(judge, verdict):
    address = f"/api/v1/phrases/{extracted(judge, SHORT_TEXT.encode())['phrases'][0]['id']}/judgment/"
    assert judge.put(address, {"verdict": verdict}, format="json").status_code == 400


def test_a_broken_character_in_a_comment_does_not_cost_the_verdict(judge):
    address = f"/api/v1/phrases/{extracted(judge, SHORT_TEXT.encode())['phrases'][0]['id']}/judgment/"
    body = r'{"verdict": "accept", "comment": "good \ud83d\u0000"}'
    assert judge.put(address, body, content_type="application/json").data["comment"].startswith("good")


@pytest.mark.slow
def test_the_extractor_service_ranks_a_text_and_a_file_alike(researcher):
    asked = {"model": "firstphrases"}
    of_text = researcher.post("/api/v1/extract/", {**asked, "text": SHORT_TEXT}, format="json").json()
    file = SimpleUploadedFile("tides.txt", SHORT_TEXT.encode())
    of_file = researcher.post("/api/v1/extract/", {**asked, "file": file}).json()
    assert of_file == of_text | {"file": "tides.txt"}
    assert (of_file["model"], of_file["words"]) == ("firstphrases", len(SHORT_TEXT.split()))
    assert (of_file["phrases"][0]["rank"], of_file["phrases"][0]["phrase"].lower()) == (1, "tidal turbines")


@pytest.mark.parametrize(
    "model", ["http,url=http://127.0.0.1:9/", "llm", "models/kea", "embedrank,embeddings=../x"]
)
def test_a_researcher_cannot_point_the_service_at_a_host_or_a_folder(researcher, model):
    refused = researcher.post("/api/v1/extract/", {"text": SHORT_TEXT, "model": model})
    assert refused.status_code == 403


def test_a_misspelt_model_is_a_bad_request(researcher):
    refused = researcher.post("/api/v1/extract/", {"text": SHORT_TEXT, "model": "mprnak"})
    assert refused.status_code == 400
    assert "mprank" in refused.data["detail"]


def test_the_schema_describes_the_routes():
    schema = APIClient().get("/api/v1/schema/").json()
    assert schema["openapi"].startswith("3.")
    assert {"/api/v1/extract/", "/api/v1/phrases/{phrase_id}/judgment/"} <= schema["paths"].keys()
