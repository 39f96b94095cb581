import io
from datetime import timedelta

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from analysis.benchmark import parallel
from analysis.benchmark.datasets import load
from extractor import registry
from extractor.models.firstphrases import FirstPhrases
from studyapp.core.artifacts import store_folder
from studyapp.jobs import states
from studyapp.leaderboard import editing
from studyapp.leaderboard.models import Benchmark, Entry, Scoring
from studyapp.models import Artifact, Role
from studyapp.pages.operators.leaderboard import urlpatterns as managing
from studyapp.pages.researchers.leaderboard import urlpatterns as reading
from tests.analysis.benchmark.samples import FRENCH, TEXTS, lines, record, tagged_record, write_lines
from tests.extractor.readers.builders import zipped
from tests.jobs.pending import run_pending
from tests.studies import client_of, make_participant, make_study, make_user

pytestmark = pytest.mark.django_db

TOPICS = lines(map(record, TEXTS)).encode()
MANY = lines(tagged_record(f"d{number}", [f"topic{number}"]) for number in range(40)).encode()


@pytest.fixture
def admin(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    return client_of(make_user(is_superuser=True))


def add_dataset(admin, content=TOPICS, file="topics.jsonl", name="Topics", kind=""):
    admin.post(
        reverse("benchmark-add"), {"name": name, "kind": kind, "file": SimpleUploadedFile(file, content)}
    )
    run_pending()
    return Benchmark.objects.get(name=name)


def upload(admin, benchmark, name="mine", **found):
    content = lines({"id": key, "predictions": phrases} for key, phrases in found.items()).encode()
    data = {"name": name, "file": SimpleUploadedFile("mine.jsonl", content)}
    response = admin.post(reverse("benchmark-upload", args=[benchmark.pk]), data, follow=True)
    run_pending()
    return response


def run_models(admin, benchmark, **data):
    return admin.post(reverse("benchmark-run", args=[benchmark.pk]), data)


def manage_page(admin, benchmark):
    return admin.get(reverse("benchmark-manage", args=[benchmark.pk]))


@pytest.mark.parametrize("is_public", [False, True])
@pytest.mark.parametrize("role", ["stranger", Role.JUDGE, Role.RESEARCHER, Role.ADMIN, "site admin"])
def test_every_route_as_every_role(admin, role, is_public):
    benchmark = add_dataset(admin)
    upload(admin, benchmark, bees=["honey bees"])
    admin.post(reverse("benchmark-publish", args=[benchmark.pk]), {"public": "yes" if is_public else "no"})
    client = {"stranger": Client(), "site admin": admin}.get(role) or client_of(
        make_participant(make_study(), role)
    )
    values = {"pk": benchmark.pk, "position": 1, "name": "results.csv", "entry_id": Entry.objects.get().pk}
    may_read = is_public or role not in ("stranger", Role.JUDGE)
    for route in sorted(reading + managing, key=lambda route: route.name == "benchmark-remove"):
        url = reverse(route.name, kwargs={name: values[name] for name in route.pattern.converters})
        is_for_admins = route in managing
        response = client.post(url) if is_for_admins and route.name != "benchmark-manage" else client.get(url)
        refused = response.status_code in (403, 404) or response.get("Location", "").startswith("/sign-in/")
        assert response.status_code in (200, 302, 403, 404)
        assert refused != (role == "site admin" if is_for_admins else may_read), route.name


def test_models_and_uploaded_predictions_are_ranked_beside_the_published_figures(admin):
    rows = [record(name, keyphrases={"indexer": gold}) for name, (_, _, gold) in TEXTS.items()]
    files = {"set/test.jsonl": lines(rows[:2]), "set/train.jsonl": lines(rows[1:])}
    benchmark = add_dataset(admin, zipped(files), "set.zip", name="Inspec")
    run_models(admin, benchmark, models=["tfidf"], other="positionrank,window=5")
    upload(admin, benchmark, tides=TEXTS["tides"][2], bees=TEXTS["bees"][2])
    page = admin.get(benchmark.get_absolute_url())
    for expected in (
        "mine has the highest F@10, 100.0",
        "positionrank,window=5",
        "36.5",
        "Holm p",
        "removed 1 ",
    ):
        assertContains(page, expected)
    report = admin.get(reverse("benchmark-download", args=[benchmark.pk, "results.csv"])).text
    assert "Inspec,mine,2,100.0,100.0," in report


def test_a_trained_model_runs_from_its_artifact(admin, tmp_path):
    own = write_lines(tmp_path / "own.jsonl", [tagged_record("1", ["berry"])])
    registry.train("tfidf", load(own).test, tmp_path / "model", print)
    artifact = store_folder(tmp_path / "model", Artifact.Kind.MODEL, "ours")
    benchmark = add_dataset(admin, lines([tagged_record("1", ["berry", "apple"])]).encode())
    run_models(admin, benchmark, trained=[artifact.pk])
    run_pending()
    assert Entry.objects.get().predictions.get().phrases == ["apple", "berry"]


def test_a_model_that_learned_from_the_documents_says_so_and_is_not_the_best(admin, tmp_path):
    own = write_lines(tmp_path / "own.jsonl", map(record, ["bees", "bread"]))
    registry.train("kea", load(own).test, tmp_path / "model", print)
    benchmark = add_dataset(admin)
    run_models(admin, benchmark, trained=[store_folder(tmp_path / "model", Artifact.Kind.MODEL, "ours").pk])
    upload(admin, benchmark, bees=["honey bees"])
    assertContains(admin.get(benchmark.get_absolute_url()), "It learned from 2 of the 3 documents")
    assertContains(manage_page(admin, benchmark), "it learned from 2 of these documents")
    assertContains(admin.get(reverse("leaderboard")), "Best: mine,")


def test_kpevals_scores_are_a_click_away_and_an_older_entry_gets_them_when_it_runs_again(admin):
    benchmark = add_dataset(admin)
    upload(admin, benchmark, bees=["honey bees"])
    Entry.objects.update(learned_from=None)
    Scoring.objects.update(kpeval="")
    page, table = (
        benchmark.get_absolute_url(),
        reverse("benchmark-download", args=[benchmark.pk, "results.tex"]),
    )
    assertContains(admin.get(page, {"protocol": "kpeval"}), "Scored by an earlier release")
    assert admin.get(table, {"protocol": "kpeval"}).status_code == 404
    assertContains(manage_page(admin, benchmark), "Run again")

    admin.post(reverse("benchmark-entry", args=[benchmark.pk, Entry.objects.get().pk]), {"action": "resume"})
    run_pending()
    shown = admin.get(page, {"protocol": "kpeval"})
    assertContains(shown, f"{table}?protocol=kpeval")
    assertNotContains(shown, "Scored by an earlier release")
    assertContains(admin.get(table, {"protocol": "kpeval"}), "mine & 9.5 & 22.2 & 0.0 & ")
    assertContains(admin.get(table), "Protocol: Gallina")
    assert admin.get(page, {"protocol": "other"}).status_code == 404


def test_a_documents_page_shows_hits_and_misses_as_text(admin):
    benchmark = add_dataset(admin)
    upload(admin, benchmark, name="<i>mine</i>", tides=["<b>bold</b>", "Tidal turbines", "growth"])
    page = admin.get(reverse("benchmark-document", args=[benchmark.pk, 1]))
    assert [(item.ranks, item.is_absent) for item in page.context["gold"]] == [
        ([2], False),
        ([None], False),
        ([None], True),
    ]
    [attempt] = page.context["attempts"]
    assert [(phrase.is_hit, phrase.partly) for phrase in attempt.phrases[::2]] == [
        (False, ""),
        (False, "marine growth"),
    ]
    assertContains(page, "&lt;b&gt;bold")
    assertNotContains(admin.get(benchmark.get_absolute_url()), "<i>mine")
    assertContains(admin.get(reverse("benchmark-document", args=[benchmark.pk, 2])), "No predictions")


def test_documents_are_found_by_title(admin):
    page = admin.get(reverse("benchmark-documents", args=[add_dataset(admin).pk]), {"q": "SOURDOUGH\0"})
    assert [document.key for document, _ in page.context["rows"]] == ["bread"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"content": TOPICS + b"{oops"}, "topics.jsonl, line 4: not valid JSON"),
        ({"kind": "reader"}, "Choose one of: author"),
        ({"content": zipped({"../test.jsonl": TOPICS}), "file": "a.zip"}, "leaves its folder"),
    ],
)
def test_a_bad_dataset_fails_with_its_cause_and_takes_no_models(admin, settings, options, message):
    benchmark = add_dataset(admin, **options)
    assert message in benchmark.error
    assert str(settings.DATA_DIR) not in benchmark.error
    run_models(admin, benchmark, models=["textrank"])
    assert not Entry.objects.exists()


def test_an_unknown_model_or_a_name_in_use_is_refused(admin):
    benchmark = add_dataset(admin)
    assertContains(run_models(admin, benchmark, other="textrnk"), "Did you mean textrank?")
    upload(admin, benchmark, bees=["a"])
    assertContains(upload(admin, benchmark, bees=["b"]), "on the leaderboard already")
    assert Entry.objects.get().predictions.get().phrases == ["a"]


@pytest.mark.parametrize("interruption", ["stopped", "killed"])
def test_an_interrupted_run_does_not_stay_running_and_resumes_where_it_was(admin, monkeypatch, interruption):
    benchmark = add_dataset(admin, MANY)
    run_models(admin, benchmark, models=["firstphrases"])
    entry, ranked, rank = Entry.objects.get(), [], FirstPhrases.rank

    def interrupted(model, document):
        ranked.append(document.words[0])
        if len(ranked) == 20 and interruption == "stopped":
            editing.stop(entry)
        elif len(ranked) == 20:  # as the other workers see it: the lease runs out
            Entry.objects.update(lease_expires_at=timezone.now() - timedelta(minutes=1))
            states.sweep()
        return rank(model, document)

    monkeypatch.setattr(FirstPhrases, "rank", interrupted)
    run_pending()
    if interruption == "stopped":
        assertContains(manage_page(admin, benchmark), "Stopped")
        admin.post(reverse("benchmark-entry", args=[benchmark.pk, entry.pk]), {"action": "resume"})
        run_pending()
    entry.refresh_from_db()
    assert (entry.status, entry.f_at_10, ranked.count("topic0")) == ("ready", 100, 1)


def test_removing_an_entry_or_a_dataset_removes_its_results_and_uploads(admin):
    benchmark = add_dataset(admin)
    upload(admin, benchmark, name="first", bees=["a"])
    upload(admin, benchmark, name="second", bees=["a"])
    assertContains(admin.get(benchmark.get_absolute_url()), ">second<")
    admin.post(reverse("benchmark-entry", args=[benchmark.pk, Entry.objects.last().pk]), {"action": "remove"})
    assertNotContains(admin.get(benchmark.get_absolute_url()), ">second<")
    admin.post(reverse("benchmark-remove", args=[benchmark.pk]))
    assert not Artifact.objects.exists()


def test_excel_serves_as_gold_and_predictions_and_foreign_ids_get_no_score(admin):
    def excel(rows):
        pd.DataFrame(rows).to_excel(content := io.BytesIO())
        return content.getvalue()

    benchmark = add_dataset(admin, excel(map(record, TEXTS)), "topics.xlsx")
    file = SimpleUploadedFile("mine.xlsx", excel([{"id": "bees", "predictions": TEXTS["bees"][2]}]))
    admin.post(reverse("benchmark-upload", args=[benchmark.pk]), {"name": "excel", "file": file})
    upload(admin, benchmark, wasps=["sting"])
    assert dict(benchmark.entries.values_list("name", "f_at_10")) == {"excel": 100 / 3, "mine": None}
    assertContains(manage_page(admin, benchmark), "The predictions in mine.jsonl match no document")
    download = admin.get(reverse("benchmark-download", args=[benchmark.pk, "results.csv"]))
    assert download.content.startswith(b"\xef\xbb\xbfdataset,")


def test_a_french_dataset_is_scored_and_shown_in_french_and_refuses_an_english_model(admin):
    benchmark = add_dataset(admin, lines(map(record, FRENCH)).encode())
    upload(admin, benchmark, journaux=["journaux régionaux", "traitement de l' information"])
    run_models(admin, benchmark, models=["jury"])
    assertContains(manage_page(admin, benchmark), "jury serves English only, not French")
    assert Entry.objects.get().f_at_10 == 50
    page = admin.get(reverse("benchmark-document", args=[benchmark.pk, 2]))
    assertContains(page, '<strong lang="fr">journaux régionaux</strong>')

    file = SimpleUploadedFile("d.jsonl", lines(map(record, FRENCH)).encode())
    admin.post(reverse("benchmark-add"), {"name": "As English", "language": "en", "file": file})
    run_pending()
    assert Benchmark.objects.get(name="As English").languages() == ["en"]
