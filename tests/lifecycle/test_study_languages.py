"""A study's languages: its settings, its documents, and their phrases."""

import json
import tomllib

import lxml.html
import pytest
from django.test import Client

from analysis.study.model_prompt import prompt
from extractor import languages
from extractor.trained import write_manifest
from studyapp.core.refusals import Locked, Refused
from studyapp.documents.bulk_sharing import Batch
from studyapp.documents.intake import add_sample
from studyapp.documents.trying import models_for
from studyapp.jobs.attempt import InProcess
from studyapp.jobs.counters import Counter
from studyapp.lifecycle import adding
from studyapp.lifecycle.copying import copy_study
from studyapp.lifecycle.editing import save_study
from studyapp.lifecycle.protocol_file import create_from_toml, to_toml
from studyapp.models import Document, ItemKind, Role, Study
from studyapp.models.studies import DEFAULT_INSTRUCTIONS
from studyapp.reviews.additions import add_phrase
from studyapp.reviews.contexts import contexts_of
from studyapp.reviews.keyword_list import KeywordList
from studyapp.studies.extractors import model_config, upload_predictions
from tests.foreign_papers import FRENCH, GERMAN, GERMAN_ABSTRACT
from tests.forms import form_on
from tests.jobs.pending import run_pending
from tests.studies import SHORT_TEXT, client_of, judge_all, make_participant, make_review, make_study

pytestmark = pytest.mark.django_db
FRENCH_MODEL = languages.get("fr").default_model
SETTINGS, SHARED = "/studies/trial/settings/", "/studies/trial/documents/"


@pytest.fixture(autouse=True)
def _no_child_process(monkeypatch):
    monkeypatch.setattr("studyapp.jobs.counters.extracting", Counter(InProcess, places=1))


def listing(name, *phrases):
    return upload_predictions(json.dumps({"id": "paper", "predictions": phrases}).encode(), f"{name}.jsonl")


def change(study, **settings):
    changed = Study.objects.get(pk=study.pk)
    vars(changed).update(settings)
    return save_study(changed, list(study.extractors.all()))


def texts(review):
    return set(review.items.values_list("phrase__text", flat=True))


@pytest.mark.parametrize(
    ("line", "codes", "model", "named"),
    [
        ("", ["en"], "jury", "English"),
        ("language = 'fr-CA'", ["fr"], FRENCH_MODEL, "French"),
        ("languages = ['German', 'en']", ["en", "de"], "by-language", "English or German"),
    ],
)
def test_a_protocol_without_extractors_gets_its_languages_default(admin_user, line, codes, model, named):
    first = create_from_toml(f"[study]\ntitle = 'T'\n{line}".encode(), admin_user)
    assert "language" in tomllib.loads(to_toml(first))["study"]
    for study in (first, copy_study(first, None), create_from_toml(to_toml(first).encode(), admin_user, "x")):
        assert (study.languages, study.extractors.get().name) == (codes, model)
        assert study.instructions == DEFAULT_INSTRUCTIONS.replace("English", named)


def test_the_form_refuses_jury_for_french_and_says_what_to_choose(admin_client):
    form = form_on(admin_client, "/studies/new/")
    assert f"Use {FRENCH_MODEL}" in form.send(title="T", languages=["fr"]).text
    assert "at least one language" in form.send(title="T", languages=None).text
    assert not Study.objects.exists()
    form.send(title="T", languages=["fr"], chosen=None)
    assert Study.objects.get().extractors.get().name == FRENCH_MODEL
    assert "or text, in French." in Client().get("/studies/t/").text
    assert Client().get("/api/v1/studies/t/").json()["languages"] == ["fr"]


def test_an_older_page_or_program_leaves_the_languages_alone(admin_client):
    study = make_study()
    form = form_on(admin_client, SETTINGS)
    change(study, languages=["en", "fr"])
    form.send(title="From an old page")
    form.send(contact="a program", languages=None, **{"seen-languages": None})
    assert "saved “English and French” here" in form.send(languages=["de"]).text
    study.refresh_from_db()
    assert (study.languages, study.contact) == (["en", "fr"], "a program")


def test_no_later_change_brings_a_model_and_a_language_that_it_lacks_together():
    english, french = make_study(extractors=["jury"]), make_study("french", languages=["fr"])
    with pytest.raises(Refused, match="not French"):
        change(english, languages=["en", "fr"])
    with pytest.raises(Refused, match="“mine” cannot be used: jury"):
        save_study(french, [model_config("jury", "mine")])
    with pytest.raises(Refused, match="not French"):
        adding.nominate(french, model_config("jury"), None)

    other = make_study("other")
    candidate = adding.nominate(other, model_config("jury"), None)
    change(other, languages=["en", "fr"])
    with pytest.raises(Refused, match="not French"):
        adding.confirm(other, candidate, None)


def test_a_trained_folder_is_held_to_the_languages_of_its_model(tmp_path):
    write_manifest(tmp_path, "jury", {})
    with pytest.raises(Refused, match="“ours” cannot be used: jury serves English only"):
        make_study(extractors=[model_config(str(tmp_path), "ours")], languages=["en", "de"])


def test_a_refused_document_is_read_once_its_language_is_added_and_then_holds_it():
    study = make_study(instructions="Judge papers in English.")
    judge_all(make_review(make_participant(study), SHORT_TEXT))
    document = make_review(make_participant(study), FRENCH).document
    assert "French, and this study takes only English" in document.error

    assert change(study, languages=["en", "fr"]).instructions == "Judge papers in English."
    run_pending()
    document.refresh_from_db()
    assert (document.status, document.language) == ("ready", "fr")
    with pytest.raises(Locked, match="has documents in French"):
        change(study, languages=["en"])


def test_a_tagger_that_cannot_be_had_is_told_to_the_admin_with_its_remedy(
    admin_client, monkeypatch, tmp_path
):
    monkeypatch.setenv("KEYJURY_SPACY_MODEL_FR", str(tmp_path))
    make_study()
    page = form_on(admin_client, SETTINGS).send(languages=["en", "fr"])
    assert "The study is saved" in page.text and "Point it at the pipeline" in page.text


def test_each_run_names_the_model_that_the_study_pinned_for_its_language():
    study = make_study(extractors=["by-language,models=en:textrank+fr:firstphrases"], languages=["en", "fr"])
    judge = make_participant(study)
    runs = [make_review(judge, text).document.runs.get().description for text in (SHORT_TEXT, FRENCH)]
    assert [(run["name"], run["versions"]["tagger"][:2]) for run in runs] == [
        ("textrank", "en"),
        ("firstphrases", "fr"),
    ]
    assert "words · French" in client_of(make_participant(study, Role.ADMIN)).get(SHARED).text


def test_french_phrases_are_pooled_found_and_added_by_french_rules():
    one = listing("one", "traitement de l' information", "réseaux sociaux", "Qualité de l’ eau")
    other = listing("other", "Traitement de l’information", "réseau social")
    study = make_study(extractors=[one, other], languages=["fr"], attention_checks=1)
    review = make_review(judge := make_participant(study), FRENCH)
    phrases = review.document.phrases.filter(rankings__isnull=False).distinct()
    assert dict(phrases.values_list("text", "occurrences")) == {
        "traitement de l'information": 2,
        "réseaux sociaux": 2,
        "qualité de l'eau": 0,
    }
    assert [item.kind for item in review.items.exclude(kind=ItemKind.CORE)] == [ItemKind.INSTRUCTED]

    first = contexts_of(phrases.get(text__startswith="traitement"), review.document.text, language="fr")[0]
    assert first.before == "Selon M. Durand, le " and first.after.endswith("corpus électroniques.")
    answer = client_of(judge).get(f"/api/v1/documents/{review.document_id}/").json()
    marks = client_of(judge).get(f"/documents/{review.document_id}/occurrences.json").json()
    assert (answer["language"], sorted(map(len, marks.values()))) == ("fr", [0, 2, 2])

    assert add_phrase(review, "Réseau social").listed
    assert add_phrase(review, "traitement des informations").is_new
    judge_all(review)
    assert KeywordList(review).keywords[0].also == ["traitement de l'information"]


@pytest.mark.parametrize("show_context", [True, False])
def test_a_blind_german_list_has_capital_nouns_and_no_genitive(show_context):
    lists = [listing("one", "maschinellen Lernens"), listing("other", "KÜNSTLICHE intelligenz")]
    study = make_study(extractors=lists, languages=["de"], show_context=show_context)
    assert texts(make_review(make_participant(study), GERMAN)) == {
        "maschinelles Lernen",
        "künstliche Intelligenz",
    }


def test_a_datasets_records_get_their_language_and_any_other_is_refused(tmp_path):
    records = [
        {"id": "stated", "text": f"{FRENCH}\n\nMots-clés : archives, discours", "language": "fr"},
        {"id": "english", "text": SHORT_TEXT},
        {"id": "detected", "text": FRENCH},
        {"id": "german", "text": GERMAN_ABSTRACT},
        {"id": "italian", "text": "Una frase.", "language": "it"},
    ]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, records)))
    batch = Batch(study := make_study(languages=["en", "fr"]))
    batch.add_dataset(tmp_path / "test.jsonl")
    shared = dict(study.documents.values_list("external_id", "language"))
    assert shared == {"stated": "fr", "english": "en", "detected": "fr"}
    assert study.documents.get(external_id="stated").keywords == ["archives", "discours"]
    german, italian = batch.refusals
    assert "in German" in german and "in Italian" in italian and "only English and French" in italian


def test_a_study_without_english_has_no_sample_paper():
    judge = make_participant(make_study(languages=["de"]))
    page = client_of(judge).get("/studies/trial/").text
    assert "or text, in German." in page and "sample paper" not in page
    with pytest.raises(Refused, match="Add a document in German"):
        add_sample(judge)


def test_a_language_whose_plug_in_has_gone_breaks_no_page(admin_client):
    review = make_review(judge := make_participant(make_study(extractors=["by-language"])), SHORT_TEXT)
    Study.objects.update(languages=["en", "it"])
    Document.objects.update(language="it")
    client, address = client_of(judge), f"/documents/{review.document_id}/"
    assert client.get(address).status_code == admin_client.get(SHARED).status_code == 200
    judge_all(review)
    summary = client.get(f"{address}summary/")
    assert summary.status_code == 409 and "install a plug-in" in summary.text
    page = form_on(admin_client, SETTINGS).send(title="Renamed").text
    assert "The study is saved" in page and "Italian (not installed)" in page
    assert copy_study(Study.objects.get(), None).languages == ["en", "it"]


def test_a_model_judge_is_told_any_language_but_english():
    asked = ("", Study().scale, "…", ["…"])
    assert "is in French" in prompt(*asked, "fr") and "English" not in prompt(*asked, "en")


def test_try_ranks_with_the_languages_default_and_says_why_jury_has_no_list(admin_client):
    form = form_on(admin_client, "/try/")
    page = lxml.html.fromstring(
        form.send(text=FRENCH, models=[form.fields["models"][0], "textrank", "jury"]).text
    )
    assert page.xpath("//div[@class='lists']//h2/text()") == [FRENCH_MODEL, "textrank"]
    assert "analyse du discours" in page.xpath("//a[@lang='fr']/text()")
    assert "jury serves English only" in page.find_class("warning")[0].text


@pytest.mark.parametrize("compared", ["by-language", FRENCH_MODEL])
def test_try_does_not_give_a_blind_model_away_under_another_name(compared):
    judge = make_participant(make_study(extractors=[compared, "textrank"], languages=["fr"]))
    assert not {"by-language", FRENCH_MODEL} & models_for(judge.user).keys()


def test_the_extractor_service_detects_or_takes_the_language(admin_client):
    def extract(**sent):
        return admin_client.post("/api/v1/extract/", sent).json()

    for answer in (extract(text=FRENCH), extract(text="Les archives municipales.", language="French")):
        assert (answer["language"], answer["model"]) == ("fr", FRENCH_MODEL)
    assert "not French" in extract(text=FRENCH, model="jury")["detail"]
    assert "does not read Italian" in extract(text=FRENCH, language="it")["language"][0]
