"""Export and import."""

import io
import json
import zipfile

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from analysis.study.export import records
from analysis.study.results import results
from analysis.study.selection import Filters, Selection
from extractor.errors import KeyjuryError
from studyapp.core.models import AuditEntry
from studyapp.lifecycle.first_start import set_up
from studyapp.lifecycle.pilots import end_pilot
from studyapp.models import Document, Judgment, Phrase, Study
from studyapp.results.frames import study_data
from tests.analysis.study.worked_example import worked_example
from tests.shared_documents import PHRASES, review_next, shared_study
from tests.studies import client_of, make_participant

API = "/api/v1/studies/example/export/"
RESULTS = "/api/v1/studies/example/results/"
PAGE = "/studies/example/export/"
NAMES = ["user-name-1", "crowd-id-1", "draft-name.pdf"]
TEXTS = ["On sunlight", "covers the cell", "a comment", "Failed the check", "my own words"]
SECRETS = ["CODE-123", "hunter2", "sk-999"]


def opened(response):
    assert response.status_code == 200
    return zipfile.ZipFile(io.BytesIO(b"".join(response.streaming_content)))


def table(archive, name):
    return pd.read_csv(archive.open(f"{name}.csv"), keep_default_na=False, na_values=[""])


def lines(archive, name):
    return [json.loads(line) for line in archive.open(f"{name}.jsonl")]


def command(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=io.StringIO())
    return out.getvalue().strip()


def test_judgments_have_a_row_for_each_submitted_verdict_and_extractor(admin):
    archive = opened(admin.get(API, headers={"Accept": "application/zip"}))
    judgments = table(archive, "judgments")
    contract = "judgment_id judge document words extractor phrase_id phrase "
    contract += "rank list_size decile kind counted verdict"
    assert list(judgments.columns[:13]) == contract.split()
    cell = judgments.query("phrase == 'cell' and judge == 'judge-1'")
    assert cell[["extractor", "rank", "list_size", "decile", "words"]].to_numpy().tolist() == [
        ["x", 2, 4, 3, 400], ["y", 1, 2, 1, 400]
    ]  # fmt: skip
    counted = judgments.query("counted").drop_duplicates("judgment_id")
    assert (len(counted), (counted["verdict"] == "accept").sum()) == (13, 6)
    assert set(judgments.query("not counted and kind == 'core'")["judge"]) == {"judge-3"}
    assert b",core,true,accept," in archive.read("judgments.csv")


def test_every_table_is_there_twice_with_the_columns_of_the_codebook(admin, study):
    Judgment.objects.filter(item__phrase__text="graph").delete()
    model = study.model_judges.create(name="a model", status="ready")
    model.verdicts.create(phrase=study.documents.first().phrases.first(), verdict="accept")
    archive = opened(admin.get(API, {"with_text": "true"}))
    codebook = archive.read("codebook.md").decode()
    end_pilot(study, None)
    after_pilot = opened(admin.get(API))
    for record, name in records.TABLES.items():
        source = after_pilot if record is records.PilotReviewRecord else archive
        assert len(table(source, name)) == len(lines(source, name)) > 0
        assert list(table(source, name)) == [
            each for each in record.model_fields if each not in records.NOT_IN_CSV
        ]
        assert lines(source, name)[0].keys() == record.model_fields.keys()
        assert all(f"| {column} |" in codebook for column in record.model_fields)
    assert json.loads(archive.read("manifest.json"))["format_version"] == 2
    assert json.loads(archive.read("protocol.json"))["terms"][0]["consent_text"] == "You agree."


def test_unsubmitted_reviews_come_only_when_asked_for_and_do_not_count(admin):
    assert table(opened(admin.get(API)), "judgments")["submitted"].all()
    judgments = table(opened(admin.post(PAGE, {"include_unsubmitted": "on"})), "judgments")
    assert judgments.query("not submitted")[["phrase", "counted"]].to_numpy().tolist() == [["graph", False]]


@pytest.mark.parametrize(
    ("asked", "expected"), [({}, []), ({"with_text": 1}, TEXTS), ({"with_names": 1}, NAMES)]
)
def test_names_and_texts_stay_out_unless_asked_for_and_secrets_always(admin, study, asked, expected):
    Study.objects.update(completion_code="CODE-123", questions=[{"text": "Why?", "choices": []}])
    study.extractors.update(
        description={"parameters": {"url": "https://me:hunter2@example.org/v1?key=sk-999"}}
    )
    study.participants.filter(pseudonym="judge-1").update(
        user=User.objects.create_user("user-name-1"),
        crowd_id="crowd-id-1",
        background={"Why?": "my own words"},
    )
    Document.objects.update(filename="draft-name.pdf")
    Judgment.objects.update(comment="a comment")
    archive = opened(admin.get(API, asked))
    everything = b"".join(map(archive.read, archive.namelist())).decode()
    assert [word for word in NAMES + TEXTS + SECRETS if word in everything] == expected


@pytest.mark.parametrize("phrase", ["=HYPERLINK(\"x\", 'é')", "-log p", "null", "a\u2028b"])
def test_no_cell_runs_as_a_formula_and_an_import_gets_the_phrase_unchanged(admin, tmp_path, phrase):
    Phrase.objects.filter(text="graph").update(text=phrase)
    path = command("export", "example", "--out", tmp_path / "out" / "study.zip")
    assert ("'" + phrase if phrase[0] in "=-" else phrase) in set(
        table(zipfile.ZipFile(path), "judgments")["phrase"]
    )
    assert Phrase.objects.filter(document__study__slug=command("import", path), text=phrase).exists()


def test_a_simulated_study_says_so_in_every_file(admin):
    Study.objects.update(simulated=True)
    archive = opened(admin.get(API))
    assert all(table(archive, name)["simulated"].all() for name in records.TABLES.values())
    assert json.loads(archive.read("manifest.json"))["simulated"]
    assert "Simulated data" in archive.read("codebook.md").decode()


def test_the_page_previews_the_counts_and_each_download_is_audited(admin):
    page, numbers = BeautifulSoup(admin.get(PAGE).content, "lxml"), admin.get(RESULTS).json()
    counts = [numbers[name] for name in ("judged", "reviews", "documents", "judges")]
    assert [int(count.text) for count in page.select(".facts dd")] == counts == [13, 3, 2, 2]
    assert len(table(opened(admin.get(API)), "judgments")["judgment_id"].unique()) == 13 + 4 + 1 + 1
    assert "1 in unsubmitted reviews, 4 by excluded judges, 1 on attention checks and 1 on" in page.text
    accepted = b"".join(admin.post(PAGE, {"as_benchmark": "true"}).streaming_content).splitlines()
    assert json.loads(accepted[0])["keyphrases"] == {"judges": ["solar cell"]}
    opened(admin.get(API))
    entries = AuditEntry.objects.filter(action="study exported").order_by("pk")
    assert [(entry.actor, entry.details["with_text"]) for entry in entries[1:]] == [
        ("the-admin", True), ("the-admin", False)
    ]  # fmt: skip


def test_a_researcher_cannot_export(researcher):
    assert researcher.get(API).status_code == researcher.post(PAGE).status_code == 403


def test_an_import_gives_the_same_numbers_under_a_new_name(study, tmp_path):
    command("export", "example", "--out", tmp_path / "study.zip", "--include-unsubmitted")
    assert command("import", tmp_path / "study.zip") == "example-2"
    copy = Study.objects.get(slug="example-2")
    assert not copy.is_open
    for filters in (Filters(), Filters(include_unsubmitted=True)):
        assert results(Selection(study_data(copy), filters)) == results(Selection(study_data(study), filters))
    with pytest.raises(KeyjuryError, match="There is a study “example” already"):
        command("import", tmp_path / "study.zip", "--slug", "example")


def test_an_admin_can_open_every_tab_of_an_imported_study(admin):
    tabs = BeautifulSoup(admin.get(PAGE).content, "lxml").select("nav.tabs a")
    assert len(tabs) > 4
    assert {admin.get(tab["href"], follow=True).status_code for tab in tabs} == {200}


@pytest.mark.parametrize(("last_login", "slug"), [(None, "main"), (timezone.now(), "main-2")])
def test_only_a_new_installations_empty_main_study_gives_up_its_name(db, tmp_path, last_login, slug):
    set_up()
    User.objects.update(last_login=last_login)
    assert command("import", worked_example(slug="main").write(tmp_path / "main.zip")) == slug


def test_an_import_that_fails_half_way_leaves_nothing(db, tmp_path):
    draft = worked_example()
    for row in draft.rows[records.JudgmentRecord]:
        row["position"] = 1
    before = Study.objects.count()
    with pytest.raises(KeyjuryError, match="contradict each other"):
        command("import", draft.write(tmp_path / "faulty.zip"))
    assert (Study.objects.count(), Document.objects.count()) == (before, 0)


def test_a_study_of_predictions_comes_back_with_its_unreviewed_documents(db, tmp_path):
    review_next(make_participant(shared_study(documents=2)))
    command("export", "trial", "--out", tmp_path / "trial.zip", "--with-text")
    copy = Study.objects.get(slug=command("import", tmp_path / "trial.zip"))
    Study.objects.update(is_open=True)
    copy.refresh_from_db()
    admin = make_participant(copy, "admin")
    assert len(client_of(admin).get(f"/studies/{copy.slug}/documents/").context["rows"]) == 2
    unreviewed = review_next(admin)
    assert unreviewed.document.assignments.count() == 1
    assert sorted(unreviewed.items.values_list("phrase__text", flat=True)) == sorted(PHRASES)
