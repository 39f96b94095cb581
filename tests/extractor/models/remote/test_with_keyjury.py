import io
import zipfile

import pytest
from django.core.management import call_command

from extractor import extraction, registry
from extractor.readers import read_text
from tests.extractor.models.remote.service import completion
from tests.studies import SHORT_TEXT, judge_all, make_participant, make_review, make_study, make_user


@pytest.mark.slow
def test_another_keyjury_is_an_http_service(live_server, monkeypatch, capsys):
    call_command("token", make_user(is_superuser=True).username)
    monkeypatch.setenv("KEYJURY_HTTP_API_KEY", capsys.readouterr().out)
    remote = registry.load(f"http,url={live_server.url}/api/v1/extract/,model=firstphrases")
    document = read_text(SHORT_TEXT)
    assert extraction.rank(document, remote) == extraction.rank(document, registry.load("firstphrases"))


@pytest.mark.django_db
def test_a_study_of_a_language_model_exports_its_prompt_and_absent_phrases(service, tmp_path):
    service.answers(completion(["tidal turbines", "renewable energy"]))
    study = make_study(extractors=[f"llm,url={service.url},model=small,cache=false,prompt=Name the topics."])
    judge_all(make_review(make_participant(study), SHORT_TEXT))
    call_command("export", study.slug, "--out", str(tmp_path / "study.zip"), stdout=io.StringIO())
    with zipfile.ZipFile(tmp_path / "study.zip") as archive:
        assert b"renewable energy" in archive.read("judgments.csv")
        assert any(b"Name the topics." in archive.read(name) for name in archive.namelist())
