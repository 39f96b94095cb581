"""Files are stored by their content, and known by the name that they came under."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from extractor.errors import KeyjuryError
from studyapp.core.refusals import Refused, TooLarge
from studyapp.documents.bulk_sharing import Batch
from studyapp.documents.intake import add_document, remove_document
from studyapp.models import Artifact, Document
from studyapp.studies.extractors import upload_predictions
from tests.extractor.readers.test_jats import ARTICLE
from tests.jobs.pending import run_pending
from tests.shared_documents import predictions, shared_study
from tests.studies import SHORT_TEXT, client_of, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db
LINE = b'{"id": "a", "predictions": ["tides"]}'


def test_a_predictions_file_is_named_as_it_was_sent():
    names = ["baseline.jsonl", "ours.jsonl", "m.v1.jsonl", "m.v2.jsonl"]
    assert [upload_predictions(LINE, name).name for name in names] == ["baseline", "ours", "m.v1", "m.v2"]


def test_a_file_refused_under_a_wrong_suffix_is_read_under_the_right_one():
    table = b"id,predictions\na,tides;waves\n"
    with pytest.raises(KeyjuryError, match="line 1"):
        upload_predictions(table, "mine.jsonl")
    assert upload_predictions(table, "mine.csv").description["documents"] == 1


def test_a_blank_predictions_file_is_refused_and_not_kept():
    with pytest.raises(Refused, match="holds no predictions"):
        upload_predictions(b"\n\n", "mine.jsonl")
    assert not Artifact.objects.exists()


@pytest.mark.parametrize(
    ("line", "expected"),
    [("a/paper", {"a/paper.txt": "", "b/paper.txt": "No phrases"}), ("paper", None)],
)
def test_namesakes_in_two_folders_never_share_predictions(tmp_path, line, expected):
    study = shared_study(0, [predictions("system", ["tides"], ids=[line])])
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "paper.txt").write_text(f"{SHORT_TEXT} Part {folder}.")
    Batch(study).add_files(tmp_path)
    run_pending()
    errors = dict(Document.objects.values_list("filename", "error"))
    if expected:
        assert {name: error[:10] for name, error in errors.items()} == expected
    else:
        assert ["fits several documents" in error for error in errors.values()] == [True, True]


def test_an_upload_that_was_added_before_is_named_in_a_batch():
    judge = make_participant(make_study())
    add_document(judge, b"An old text.", "old.txt", None)
    files = [SimpleUploadedFile("again.txt", b"An old text."), SimpleUploadedFile("new.txt", b"A new text.")]
    page = client_of(judge).post("/studies/trial/upload/", {"files": files, "authored": "no"}, follow=True)
    assert "again.txt: you have added this document before, as “old.txt”" in page.text


@pytest.mark.parametrize(("quota", "limit"), [("JUDGE_DOCUMENTS", "1 document"), ("JUDGE_MEGABYTES", "1 MB")])
def test_a_judge_past_a_quota_is_refused_until_they_remove_something(settings, quota, limit):
    setattr(settings, quota, 1)
    judge = make_participant(make_study())
    first = add_document(judge, b"a" * 600_000, "a.txt", None)
    with pytest.raises(TooLarge, match=limit):
        add_document(judge, b"b" * 600_000, "b.txt", None)
    remove_document(first)
    add_document(judge, b"b" * 600_000, "b.txt", None)
    assert Document.objects.get().filename == "b.txt"


def test_a_jats_upload_gives_a_list_without_its_keyword_line():
    document = make_review(make_participant(make_study()), ARTICLE).document
    assert (document.status, document.keywords) == ("ready", ["lead type", "ink, black"])
    assert document.phrases.exists() and "lead type" not in document.text
