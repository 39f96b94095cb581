"""A study in several languages: its filter, its breakdown, its rules for phrases, and its export."""

import io
import json
import zipfile

import pandas as pd
import pytest
from bs4 import BeautifulSoup

import keyjury
from analysis.study.datasheet import datasheet
from analysis.study.export import records
from analysis.study.methods import methods_paragraph
from analysis.study.offline import study_report
from analysis.study.results import results
from analysis.study.reuse import estimate_list
from extractor.errors import KeyjuryError
from studyapp.lifecycle.importing import import_study
from studyapp.lifecycle.personal_copy import write_copy
from studyapp.lifecycle.pilots import end_pilot
from studyapp.models import PilotReview, Study
from studyapp.results.plan_inputs import Wishes, plan_of
from tests.analysis.study.worked_example import A, Draft, G
from tests.lifecycle.test_export_and_import import command, lines, table
from tests.results.test_dashboards import API, RESULTS, rows, visit

TEXT = "Les réseaux neuronaux aident l’analyse du discours, selon les journaux."


def bilingual():
    """x picks jury for English and mprank for French. Of its phrases, 1 in 2 and 2 in 3 are accepted."""
    extractors = [{"name": "x", "description": {"name": "by-language"}}, {"name": "y"}]
    draft = Draft(settings={"languages": ["en", "fr"], "extractors": extractors})
    draft.judge("judge-1")
    lists = {"x": ["solar cells", "cell"], "y": ["cell"]}
    draft.document("english", 400, lists, keywords=["solar cell"], text="A solar cell.")
    draft.review("judge-1", "english", {"solar cells": A, "cell": G})
    lists = {"x": ["réseau neuronal", "analyse du discours", "journal"], "y": ["journal"]}
    draft.document("french", 400, lists, keywords=["réseaux neuronaux"], text=TEXT, language="fr")
    draft.review("judge-1", "french", {"réseau neuronal": A, "analyse du discours": A, "journal": G})
    for run in draft.rows[records.RunRecord]:
        if run["extractor"] == "x":
            name, tagger = ("mprank", "fr-1") if run["document"] == "french" else ("jury", "en-1")
            run["description"] = {"name": name, "versions": {"tagger": tagger}}
    return draft


@pytest.fixture(autouse=True)
def _no_encoder(monkeypatch):
    monkeypatch.setenv("KEYJURY_ENCODER", "none")


@pytest.fixture
def study(db, tmp_path):
    return import_study(bilingual().write(tmp_path / "example.zip"), None, lambda message: None)


def exported(tmp_path, *options):
    command("export", "example", "--out", tmp_path / "study.zip", *options)
    return tmp_path / "study.zip"


def test_the_overview_has_each_language_and_extractor_with_the_model_that_ranked(researcher):
    page = visit(researcher, RESULTS)
    assert [row[:6] for row in rows(page, "by-language")] == [
        ["English", "1", "2", "1", "1", "50.0%"],
        ["English, x (jury)", "1", "2", "1", "1", "50.0%"],
        ["English, y", "1", "1", "0", "1", "0.0%"],
        ["French", "1", "3", "2", "1", "66.7%"],
        ["French, x (mprank)", "1", "3", "2", "1", "66.7%"],
        ["French, y", "1", "1", "0", "1", "0.0%"],
    ]
    for shown in (page, visit(researcher, RESULTS + "comparison/")):
        assert "x is jury for English, mprank for French." in shown.text

    phrases = visit(researcher, page.select("#by-language tbody tr")[4].a["href"])
    assert [each.text for each in phrases.select("h3[lang=fr]")] == bilingual().lists["french"]["x"]
    marked = [each.text for each in phrases.select("blockquote[lang=fr] mark")]
    assert marked == ["réseaux neuronaux", "analyse du discours", "journaux"]
    assert "x (mprank) rank 1" in phrases.text


def test_the_filter_gives_the_same_numbers_in_the_page_the_route_the_report_and_python(researcher, tmp_path):
    page = visit(researcher, RESULTS + "?language=French")
    assert [each.text for each in page.select("select[name=language] option")] == ["Any", "English", "French"]
    assert page.select_one("select[name=language] [selected]")["value"] == "fr"
    assert rows(page, "acceptance")[0][:4] == ["All phrases", "3", "2", "1"]
    report = researcher.get(page.find("a", string="Offline report")["href"]).text
    assert "Results for x (mprank for French), y. Submitted reviews in French." in report

    numbers, path = researcher.get(API, {"language": "fr"}).json(), exported(tmp_path)
    assert numbers["extractors"]["x"]["models"] == {"fr": ["mprank"]}
    (french,) = numbers["by_language"]
    assert (french["language"], french["documents"], french["extractors"]["x"]["accepted"]) == ("fr", 1, 2)
    command("report", path, "--out", tmp_path, "--language", "FR")
    assert json.loads((tmp_path / "results.json").read_bytes()) == numbers
    assert keyjury.load_study(path, language="fr").results == numbers


def test_a_language_that_is_unknown_or_has_no_documents_gives_no_numbers(researcher, tmp_path):
    assert "has no language “xx”" in visit(researcher, RESULTS + "?language=xx").select_one(".errorlist").text
    for address in (API, RESULTS + "report.html", RESULTS + "phrases/"):
        assert researcher.get(address, {"language": "xx"}).status_code == 400
    assert "No verdict passes these filters" in visit(researcher, RESULTS + "?language=de").text
    with pytest.raises(KeyjuryError, match=r"no document in German\. Choose from: en, fr"):
        keyjury.load_study(exported(tmp_path), language="de")


def test_a_practice_round_in_another_language_makes_no_study_bilingual(researcher, study):
    study.documents.filter(language="en").update(origin="practice")
    assert not visit(researcher, RESULTS).select("[name=language], #by-language")


@pytest.mark.parametrize("options", [[], ["--with-text"]])
def test_languages_survive_an_export_and_import(study, tmp_path, options):
    path = exported(tmp_path, *options)
    with zipfile.ZipFile(path) as archive:
        assert table(archive, "documents")["language"].tolist() == ["en", "fr"]
        assert set(table(archive, "judgments").query("phrase == 'journal'")["language"]) == {"fr"}
        assert table(archive, "runs").query("extractor == 'x'")["model"].tolist() == ["jury", "mprank"]
    copy = Study.objects.get(slug=command("import", path))
    assert copy.languages == ["en", "fr"]
    assert [each.language for each in copy.documents.order_by("created_at")] == ["en", "fr"]


def test_accepted_phrases_as_a_benchmark_state_their_language(study, tmp_path):
    command("export", "example", "--as-benchmark", "--out", tmp_path / "accepted.jsonl")
    assert pd.read_json(tmp_path / "accepted.jsonl", lines=True)["language"].tolist() == ["en", "fr"]


def test_a_pilot_keeps_its_languages_and_an_older_one_is_english(study, tmp_path):
    def in_personal_copy(key):
        write_copy(study.participants.get(), file := io.BytesIO())
        return [each["language"] for each in json.loads(zipfile.ZipFile(file).read("data.json"))[key]]

    assert in_personal_copy("reviews") == ["en", "fr"]
    end_pilot(study, None)
    older = PilotReview.objects.order_by("pk").first()
    older.judgments = [{name: row[name] for name in row if name != "language"} for row in older.judgments]
    older.save()
    assert in_personal_copy("pilot_reviews") == ["en", "fr"]
    with zipfile.ZipFile(exported(tmp_path)) as archive:
        assert [row["language"] for row in lines(archive, "judgments")] == ["en"] * 3 + ["fr"] * 4


@pytest.mark.parametrize("place", ["protocol.json", "documents.jsonl, line 2"])
def test_an_export_in_a_language_whose_plug_in_is_missing_is_refused(db, tmp_path, place):
    draft = bilingual()
    if place == "protocol.json":
        draft.settings["languages"] = ["it"]
    draft.rows[records.DocumentRecord][1]["language"] = "it"
    path = draft.write(tmp_path / "italian.zip")
    for opening in (keyjury.load_study, lambda path: command("import", path)):
        with pytest.raises(KeyjuryError, match=rf"the language “it” \({place}\).* Install the plug-in"):
            opening(path)
    assert not Study.objects.exists()


def test_a_study_whose_plug_in_was_removed_keeps_its_counts_and_names_what_it_lacks(researcher, study):
    study.documents.filter(language="fr").update(language="it")
    assert rows(visit(researcher, RESULTS), "by-language")[3][:3] == ["Italian", "1", "3"]
    for address in (RESULTS + "gold/", RESULTS + "report.html", API):
        assert "does not read Italian" in researcher.get(address, follow=True).text


def test_each_document_is_matched_and_pooled_by_its_own_rules(tmp_path):
    draft = bilingual()
    draft.rows[records.JudgmentRecord][-1]["same_as"] = "réseaux neuronaux"
    selection = draft.selection(tmp_path)
    numbers = results(selection)
    assert numbers["gold"]["extractors"]["x"]["exact"] == 2 / 5
    assert numbers["extractors"]["x"]["repeat_share"] == (0 + 1 / 3) / 2
    plurals = {"english": ["cells"], "french": ["réseaux neuronaux", "journaux"]}
    estimate = estimate_list(selection, plurals, "new")
    assert (estimate.judged_share, estimate.precision_at_10) == (1, (0 + 1 / 2) / 2)


def test_what_goes_into_a_paper_names_the_languages_and_what_ran(tmp_path):
    selection = bilingual().selection(tmp_path)
    methods, sheet = methods_paragraph(selection), datasheet(selection)
    assert "We evaluated x (jury for English, mprank for French) and y" in methods
    assert "The documents were 1 in English and 1 in French." in methods
    assert "Language: English (1), French (1)." in sheet
    assert "en-1 for English, fr-1 for French" in sheet
    assert "command of English and French" in sheet
    report = BeautifulSoup(study_report(selection).html(), "lxml")
    assert {each.text for each in report.select("th[lang=fr]")} == set(bilingual().lists["french"]["x"])
    assert "the stems of its own language: English or French" in report.select_one("#which-score").text


def test_a_plan_says_that_its_reading_speed_is_for_english(study):
    (speed,) = (each for each in plan_of(study, Wishes()).inputs if each[0] == "words_a_minute")
    assert "may read French at another speed" in speed.basis
