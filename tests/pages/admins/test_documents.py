import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from studyapp.core.models import AuditEntry
from studyapp.documents import bulk_sharing as sources
from studyapp.models import Document, ReviewDigest, Role
from studyapp.reviews.allocation import next_review
from studyapp.studies.extractors import authors_config
from tests.extractor.readers.builders import zipped
from tests.jobs.pending import run_pending
from tests.shared_documents import PHRASES, predictions, review_next, share, shared_study
from tests.studies import SHORT_TEXT, client_of, make_participant, make_review

pytestmark = pytest.mark.django_db
TAB = "/studies/trial/documents/"


def admin_of(study):
    return client_of(make_participant(study, Role.ADMIN))


def share_files(admin, files):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return admin.post(f"{TAB}files/", {"documents": uploads}, follow=True).text


def share_dataset(admin, name, content, **fields):
    return admin.post(
        f"{TAB}dataset/", {"dataset": SimpleUploadedFile(name, content), **fields}, follow=True
    ).text


def dataset(count, first=0, text=SHORT_TEXT):
    gold = {"indexer": [["tidal power", "tide power"]], "author": [["Ocean Energy"]]}
    records = [
        {"id": f"doc-{number}", "title": f"Report {number}", "text": text, "gold": gold}
        for number in range(first, first + count)
    ]
    return "\n".join(map(json.dumps, records)).encode()


def test_files_and_a_zip_are_shared_once_and_a_bad_file_does_not_stop_the_rest():
    admin = admin_of(shared_study(documents=0))
    archive = zipped(
        {"in/doc-1.txt": f"One. {SHORT_TEXT}", "in/b/copy.txt": SHORT_TEXT, "in/blank.txt": " ", "in/.x": "."}
    )
    page = share_files(admin, {"doc-0.txt": SHORT_TEXT.encode(), "papers.ZIP": archive})
    assert "Added 2 documents; 1 had been shared before." in page
    assert "blank.txt: This document is empty" in page
    run_pending()
    assert sorted(Document.objects.values_list("filename", "status")) == [
        ("doc-0.txt", "ready"),
        ("doc-1.txt", "ready"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.zip", zipped({"a.txt": SHORT_TEXT})[:40], "not a whole zip"),
        ("climbing.zip", zipped({"../a.txt": SHORT_TEXT}), "leaves its folder"),
        ("hollow.zip", zipped({}), "no files in it"),
        ("test.jsonl", dataset(1), "Share it as a dataset"),
    ],
    ids=["cut", "climbing", "hollow", "dataset"],
)
def test_what_cannot_be_shared_is_refused_with_its_cause(name, content, cause):
    assert cause in share_files(admin_of(shared_study(documents=0)), {name: content})
    assert not Document.objects.exists()


def test_a_zipped_dataset_shares_a_sample_of_its_test_split_with_ids_and_gold():
    admin = admin_of(shared_study(documents=0))
    archive = zipped({"tides/train.jsonl": dataset(5, first=10), "tides/test.jsonl": dataset(5)})
    assert "Added 3 documents." in share_dataset(admin, "tides.zip", archive, limit=3)
    assert "Added 2 documents; 3 had" in share_dataset(admin, "tides.zip", archive)
    run_pending()
    document = Document.objects.get(external_id="doc-4")
    assert (document.status, document.gold) == ("ready", [["tidal power", "tide power"]])
    assert document.runs.get().list_size == len(PHRASES)


def test_a_datasets_author_keywords_join_the_pool_and_their_line_is_not_shown():
    study = shared_study(documents=0, extractors=[predictions("system", PHRASES), authors_config()])
    share_dataset(
        admin_of(study), "test.jsonl", dataset(1, text=f"{SHORT_TEXT}\n\nKeywords: Ocean Energy; Tides")
    )
    run_pending()
    judge = make_participant(study)
    review = next_review(judge)
    assert review.items.filter(phrase__text="ocean energy").exists()
    for page in ("read", "text"):
        assert (
            "ocean energy"
            not in client_of(judge).get(f"/documents/{review.document_id}/{page}/").text.lower()
        )


def test_a_broken_dataset_is_refused_whole_with_its_own_name_and_line():
    page = share_dataset(admin_of(shared_study(documents=0)), "test.jsonl", dataset(2) + b"\n{broken")
    assert ">test.jsonl, line 3: not valid JSON" in page
    assert not Document.objects.exists()


def test_broken_characters_in_a_dataset_are_cleaned():
    record = {
        "id": "a\0b",
        "title": "T\0",
        "text": f"\ud800 {SHORT_TEXT}",
        "gold": {"author": ["x\0\udc00y"]},
    }
    admin = admin_of(shared_study(documents=0))
    assert "Added 1 document." in share_dataset(admin, "test.jsonl", json.dumps(record).encode())
    stored = json.dumps(list(Document.objects.values("external_id", "title", "blocks", "gold", "keywords")))
    assert "\\u0000" not in stored and "\\ud" not in stored


def test_a_large_dataset_needs_a_limit(monkeypatch):
    monkeypatch.setattr(sources, "MAX_AT_ONCE", 2)
    assert "Set a limit" in share_dataset(admin_of(shared_study(documents=0)), "test.jsonl", dataset(3))
    assert not Document.objects.exists()


def test_the_tab_counts_judges_and_names_the_predictions_file_that_lacks_a_document():
    extractors = [predictions("whole", PHRASES), predictions("partial", PHRASES[:2], ids=["doc-0"])]
    study = shared_study(documents=1, extractors=extractors, judges_per_document=3)
    review_next(make_participant(study))
    next_review(make_participant(study))
    share(study, 1)
    page = admin_of(study).get(TAB).text
    assert "1 of 3 submitted, 1 under way" in page
    assert "Reviews still needed</dt><dd>5<" in page
    assert "“partial” has no line for 1 document" in page and page.count("No predictions in: partial") == 1
    assert "“whole”" not in page


def test_the_tab_shows_why_a_document_failed_and_tries_it_again():
    study = shared_study(documents=0)
    admin = admin_of(study)
    share_files(admin, {"cut.pdf": b"%PDF-1.7 and no more"})
    run_pending()
    document = Document.objects.get()
    assert document.status == "failed" and document.error[:30] in admin.get(f"{TAB}?failed=1").text
    for address in (f"{TAB}{document.pk}/retry/", f"{TAB}retry/"):
        admin.post(address)
        assert Document.objects.get().status == "queued"
        run_pending()


def test_only_a_shared_document_without_verdicts_can_be_removed():
    study = shared_study(documents=2, own_documents=True)
    judge, admin = make_participant(study), admin_of(study)
    judged, opened, own = review_next(judge), next_review(judge), make_review(judge, SHORT_TEXT)
    for review in (judged, opened, own):
        admin.post(f"{TAB}{review.document_id}/remove/")
    assert set(Document.objects.all()) == {judged.document, own.document}
    assert AuditEntry.objects.filter(action="document deleted").count() == 1


def test_an_admin_of_one_study_cannot_remove_anothers_document():
    document = shared_study(slug="other").documents.get()
    assert admin_of(shared_study(documents=0)).post(f"{TAB}{document.pk}/remove/").status_code == 404


@pytest.mark.parametrize("table", ["study", "participant", "document", "assignment"])
def test_deleting_in_djangos_admin_takes_the_packed_verdicts_too(admin_client, table):
    judge = make_participant(shared_study())
    review = review_next(judge)
    row = {"study": judge.study, "participant": judge, "document": review.document, "assignment": review}[
        table
    ]
    assert ReviewDigest.objects.exists()
    admin_client.post(f"/admin/studyapp/{table}/{row.pk}/delete/", {"post": "yes"})
    assert not ReviewDigest.objects.exists()
