"""Verdicts that were collected elsewhere."""

import io
import json

import pandas as pd
import pytest
from django.core.management import call_command
from pytest import approx

from analysis.benchmark import predictions
from analysis.study.reuse import estimate_list
from analysis.study.sections import PAGES
from analysis.study.selection import Selection
from extractor.errors import KeyjuryError
from studyapp.lifecycle.copying import copy_study
from studyapp.lifecycle.outside_verdicts import import_verdicts
from studyapp.models import Judgment, Study
from studyapp.results.frames import study_data
from tests.lifecycle.steps import numbers_of, reimported
from tests.studies import client_of, make_user

pytestmark = pytest.mark.django_db
RECORD = {"id": 1, "title": "Les marées", "text": "La lune cause la marée.", "keyphrases": ["marée"]}
TABLE = """document,extractor,rank,phrase,verdict,judge,same_as,correction
1,x,1,marée,good,Ada,,
1,x,2,marées,poor,Ada,marée,
1,x,3,lune,good,Ada,,
1,y,1,marée,good,Ada,,
1,y,2,lune,poor,Ada,,la Lune
1,y,1,marée,unsure,Bo,,
1,y,2,lune,good,Bo,,
"""


@pytest.fixture
def imported(tmp_path):
    (tmp_path / "mer.jsonl").write_text(json.dumps(RECORD))

    def run(table, accept="good", neither="unsure", encoding="utf-8"):
        (tmp_path / "verdicts.csv").write_text(table, encoding)
        sides = ["--accept", accept, *(["--neither", neither] if neither else [])]
        call_command("import", tmp_path / "verdicts.csv", "--documents", tmp_path / "mer.jsonl", *sides)
        return Study.objects.last()

    return run


def test_each_list_keeps_its_verdicts_and_every_dashboard_works(imported, tmp_path):
    study = imported(TABLE)
    numbers = numbers_of(study)
    assert (study.slug, study.is_open, numbers["judged"], numbers["judges"]) == ("mer", False, 6, 2)
    assert numbers["extractors"]["y"]["precision_at_10"] == (1 / 2 + 1) / 2
    assert numbers["extractors"]["x"]["precision_at_10"] == approx((2 / 3 + 1 / 2) / 2)  # Bo's gaps are Ada's
    assert (
        Judgment.objects.filter(same_as="marée").count()
        == Judgment.objects.filter(correction="la Lune").count()
        == 1
    )
    assert "Ada" not in json.dumps(numbers)
    client = client_of(make_user(is_superuser=True))
    for page in [*(f"{page.slug}/" for page in PAGES[1:]), "", "phrases/?verdict=poor"]:
        assert client.get(f"/studies/mer/results/{page}").status_code == 200
    assert numbers_of(reimported(study, tmp_path / "study.zip")) == numbers


def test_a_table_as_people_save_it_gives_the_same_numbers(imported):
    typed = "Our study\n\n" + TABLE.replace(",", ";").replace("verdict", " Verdict").replace(
        "good;Bo", "GOOD ;bo"
    )
    assert numbers_of(imported(typed + ";;;;;;;\n", "Good", encoding="cp1252")) == numbers_of(imported(TABLE))


@pytest.mark.parametrize("suffix", ["xlsx", "json"])
def test_pandas_may_write_the_table_with_its_own_names_and_the_documents_need_no_gold(
    imported, tmp_path, suffix
):
    table = pd.read_csv(io.StringIO(TABLE)).astype({"document": float})
    table = table.assign(rank=table["rank"] - 1).rename(columns={"document": "doc_id", "judge": "Annotator"})
    (table.to_excel if suffix == "xlsx" else table.to_json)(path := tmp_path / f"verdicts.{suffix}")
    (documents := tmp_path / "plain.csv").write_text(
        "id,title,text\n1,Les marées,La lune cause la marée.", "utf-8"
    )
    found = numbers_of(import_verdicts(path, documents, ["good"], ["unsure"], None))
    assert found["extractors"] == numbers_of(imported(TABLE))["extractors"]


def test_a_copy_would_have_each_wording_judged_once(imported):
    phrases = copy_study(imported(TABLE), None).documents.get().phrases
    assert sorted(phrases.values_list("text", flat=True)) == ["lune", "marée", "marées"]


def test_phrases_are_pooled_by_the_language_of_their_record(imported, tmp_path):
    records = [RECORD | {"language": "fr"}, RECORD | {"id": 2, "language": "en"}]
    (tmp_path / "mer.jsonl").write_text("\n".join(map(json.dumps, records)))
    rows = [f"{number},{row},good" for number in (1, 2) for row in ("x,littoral", "y,littoraux")]
    study = imported("\n".join(["document,extractor,phrase,verdict", *rows]), neither=None)
    assert study.languages == ["fr", "en"]
    assert {each.language: each.phrases.count() for each in study.documents.all()} == {"fr": 1, "en": 2}


def test_a_document_in_a_language_that_keyjury_lacks_is_not_taken_for_english(imported, tmp_path):
    (tmp_path / "mer.jsonl").write_text(json.dumps(RECORD | {"language": "it"}))
    with pytest.raises(KeyjuryError, match="this document is in Italian"):
        imported(TABLE)


def test_three_columns_are_enough(imported):
    numbers = numbers_of(imported("document,phrase,verdict\n1,lune,1\n1,marée,0\n", "1", ""))
    assert (numbers["extractors"]["imported"]["average_precision"], numbers["accept_ratio"]) == (1, 0.5)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (TABLE.replace("verdict", "score"), 'no column "verdict"'),
        (TABLE.replace("good", "fine"), "No row has the verdict “good”.*has: fine, poor, unsure"),
        (TABLE + "2,x,1,mer,good,Ada,,", "line 9: mer has no document with the id “2”"),
        (TABLE + "1,x,0,mer,good,Ada,,", 'line 9: "rank" is “0”'),
        (TABLE + "1,x,1,mer,good,Ada,,", "line 9: .* both have rank 1"),
        (TABLE + "1,x,1,marée,poor,Ada,,", "line 9: .* two different verdicts"),
        (TABLE + "1,,4,mer,poor,Ada,,", 'line 9: "extractor" is empty'),
    ],
    ids=range(7),
)
def test_a_faulty_table_is_refused_with_its_cause_and_adds_nothing(imported, table, cause):
    with pytest.raises(KeyjuryError, match=cause):
        imported(table)
    assert not Study.objects.exists()


@pytest.mark.corpus
def test_termith_gives_its_reference_values(shared):
    folder = shared / "datasets" / "termith"
    numbers = numbers_of(import_verdicts(folder / "verdicts.csv", folder, ["appropriate"], [], None))
    scores = numbers["extractors"].values()
    assert [round(100 * each["precision_at_10"], 1) for each in scores] == [43.9, 42.2, 44.6]
    assert [round(100 * each["repeat_share"], 1) for each in scores] == [7.2, 6.2, 1.5]
    assert sum(each["judged"] for each in scores) == 11_930
    assert all(each["precision_at_10_interval"] for each in scores)
    assert [round(100 * numbers["by_decile"][place]["accept_ratio"]) for place in (0, 9)] == [57, 33]


@pytest.mark.corpus
def test_an_extractor_left_out_of_termith_is_estimated_to_within_a_point(shared, tmp_path):
    folder = shared / "datasets" / "termith"
    rows = (folder / "verdicts.csv").read_text("utf-8").splitlines(keepends=True)
    (tmp_path / "two.csv").write_text("".join(row for row in rows if ",tfidf," not in row), "utf-8")
    selection = Selection(
        study_data(import_verdicts(tmp_path / "two.csv", folder, ["appropriate"], [], None))
    )
    found = estimate_list(selection, predictions.read(folder / "predictions" / "tfidf.jsonl"), "tfidf")
    figures = found.judged_share, found.precision_at_10, found.precision_at_10_low, found.precision_at_10_high
    assert figures == approx((0.69, 0.422, 0.324, 0.638), abs=0.01)
