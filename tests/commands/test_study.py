import json

import pytest
from django.core.management import CommandError, call_command

from extractor.errors import KeyjuryError
from studyapp.lifecycle.protocol_file import to_toml
from studyapp.lifecycle.study_form import StudyForm
from studyapp.models import Invitation, Study
from tests.conftest import ROOT
from tests.studies import SHORT_TEXT

pytestmark = pytest.mark.django_db
PROTOCOL = (
    '[study]\ntitle = "Two systems"\n[judges]\njudges_per_document = 2\n[[extractors]]\nname = "mprank"\n'
)


@pytest.fixture
def study_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "protocol.toml").write_text(PROTOCOL)
    (tmp_path / "mine.jsonl").write_text(json.dumps({"id": "a", "predictions": ["tides"]}))
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "a.txt").write_text(SHORT_TEXT)
    records = [{"id": name, "title": name, "text": SHORT_TEXT, "gold": ["tides"]} for name in "bcd"]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, records)))

    def run(line):
        call_command("study", *line.split())
        return capsys.readouterr().out.strip()

    return run


def test_a_comparison_is_set_up_by_script(study_command, settings):
    settings.PUBLIC_URL = "https://study.example.org"
    assert study_command("create protocol.toml --predictions mine.jsonl") == "two-systems"
    assert study_command("share two-systems papers") == "Added 1 document."
    assert study_command("share two-systems test.jsonl --dataset --limit 2") == "Added 2 documents."
    link = study_command("invite two-systems --crowd --uses 40")
    study, invitation = Study.objects.get(), Invitation.objects.get(max_uses=40)
    assert [config.name for config in study.extractors.all()] == ["mprank", "mine"]
    assert (study.judges_per_document, study.documents.count()) == (2, 3)
    ids = "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
    assert link == f"https://study.example.org/crowd/{invitation.token}/?{ids}"


def test_a_protocol_that_names_a_predictions_file_gets_it_once(study_command, tmp_path):
    study_command("create protocol.toml --predictions mine.jsonl")
    (tmp_path / "saved.toml").write_text(to_toml(Study.objects.get()))
    study_command("create saved.toml --slug again --predictions mine.jsonl")
    assert Study.objects.get(slug="again").extractors.count() == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("create protocol.toml", "copy it"),
        ("create test.jsonl", "not a TOML file"),
        ("share nowhere papers", "This installation has: two-systems"),
        ("share two-systems papers lost.pdf", "no file or folder at lost.pdf"),
        ("share two-systems test.jsonl", "Share it as a dataset"),
        ("share two-systems papers --limit 1", "Add --dataset"),
        ("share two-systems test.jsonl --dataset --gold reader", 'no "reader" gold'),
        ("invite two-systems --crowd --role admin", "for judges only"),
        ("invite two-systems --uses 0", "whole number from 1"),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_changes_nothing(study_command, line, cause):
    study_command("create protocol.toml")
    with pytest.raises((KeyjuryError, CommandError), match=cause):
        study_command(line)
    assert not Study.objects.get().documents.exists() and not Invitation.objects.exists()


def test_the_manuals_protocol_names_every_setting_and_works(study_command, tmp_path):
    manual = (ROOT / "docs" / "comparison.md").read_text(encoding="utf-8")
    example = manual.partition("```toml")[2].partition("```")[0]
    keys = ["language" if name == "languages" else name for name in StudyForm.Meta.fields]
    assert all(f"\n{key} = " in example or f"[[{key}]]" in example for key in keys)
    (tmp_path / "manual.toml").write_text(example, encoding="utf-8")
    assert study_command("create manual.toml") == "abstracts"
