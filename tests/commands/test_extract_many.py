"""`keyjury extract` on folders, tables and standard input."""

import csv
import json
import os
import subprocess
import sys

import pytest

from analysis.batch.results_file import ResultsFile
from analysis.benchmark import predictions
from extractor.registry import default_for
from tests.analysis.benchmark.samples import FRENCH, TEXTS, lines, record
from tests.conftest import MANAGE

# It notes each text that it is given, so that a test can tell what was ranked.
FUNCTION = """
import os, pathlib, time

def words(text):
    with pathlib.Path(__file__).with_name("calls").open("a") as calls:
        print(text.split()[0], file=calls)
    if "Sourdough" in text and os.environ.get("DIE"):
        os._exit(9)
    if "poison" in text:
        raise ValueError("poisoned")
    time.sleep(0.3 * ("Honey" in text))
    return text.split()[:2]
"""


@pytest.fixture
def papers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(FUNCTION)
    (tmp_path / "papers/more").mkdir(parents=True)
    for name, place in zip(
        ["bees", "bread", "tides"], ["bees.txt", "bread.md", "more/tides.txt"], strict=True
    ):
        (tmp_path / "papers" / place).write_text(TEXTS[name][1 if name != "bread" else 0])
    (tmp_path / "papers/.DS_Store").write_bytes(b"\0")
    return tmp_path / "papers"


@pytest.fixture
def extract(keyjury, papers, tmp_path):
    def run(*arguments, **environment):
        (tmp_path / "calls").write_text("")
        result = keyjury("extract", *arguments, "--model", "mine.py:words", **environment)
        result.calls = (tmp_path / "calls").read_text().split()
        return result

    return run


def ids(text):
    return [json.loads(line)["id"] for line in text.splitlines()]


def test_two_jobs_give_one_jobs_lines_in_the_inputs_order_and_go_on_after_a_bad_file(extract, papers):
    (papers / "broken.pdf").write_bytes(b"%PDF-1.4 nothing")
    (papers / "c.txt").write_text("This text holds poison.")
    one, two = (extract("papers", "--format", "json", "--jobs", jobs) for jobs in (1, 2))
    assert (one.stdout, ids(two.stdout), two.returncode) == (two.stdout, ["bees", "bread", "tides"], 1)
    assert all(part in two.stderr for part in ("broken.pdf: ", "c.txt: ", "poisoned", "2 of 5 documents"))


def test_namesakes_get_different_ids(extract, papers):
    for name in ("bees.md", "more/bread.md"):
        (papers / name).write_text("Some other words.")
    expected = ["bees.md", "bees.txt", "bread.md", "more/bread.md", "tides"]
    assert ids(extract("papers", "--format", "json").stdout) == expected


def test_a_tables_bad_rows_are_reported_and_the_rest_keep_their_ids_titles_and_keywords(extract, tmp_path):
    dutch = "De bijen vinden in de tuinen van de stad meer bloemen dan op het land en blijven gezond."
    rows = f"EID,Title,Abstract,Author Keywords\ne1,Bees,Bees fly.,bee; hive\ne2,cut\ne3,,{dutch},\ne4,,,\n"
    (tmp_path / "scopus.csv").write_text(f"{rows}e5,Tides,Tides turn.,\n", encoding="utf-8")
    result = extract("scopus.csv", "--format", "json")
    first = json.loads(result.stdout.splitlines()[0])
    assert [first[key] for key in ("title", "keywords", "language")] == ["Bees", ["bee", "hive"], "en"]
    assert ids(result.stdout) == ["e1", "e5"]
    assert all(part in result.stderr for part in ("line 3: the row", "line 4: This", "line 5: the record"))


@pytest.mark.parametrize(
    ("piped", "expected"),
    [
        ("Abstract, keywords\nBees fly to flowers.\nThey hum.", ["stdin"]),
        (lines(map(record, TEXTS)), list(TEXTS)),
        ("id\ttext\n7\tBees fly.\n", ["7"]),
        ("papers\npapers/more/tides.txt\npapers/bees.txt\n", ["tides", "bees"]),
    ],
)
def test_standard_input_is_a_document_a_table_or_a_list_of_paths(papers, piped, expected):
    command = [sys.executable, MANAGE, "extract", "-", "--model", "mine.py:words", "--format", "json"]
    environment = os.environ | {"KEYJURY_DATA_DIR": "data"}
    result = subprocess.run(command, input=piped, capture_output=True, text=True, env=environment)
    assert (ids(result.stdout), result.stderr) == (expected, "")


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_a_rerun_ranks_only_what_is_new_or_changed_and_the_file_is_a_predictions_file(extract, papers, name):
    out = papers / name
    assert extract("papers", "--out", out, DIE="1").returncode == 9
    assert extract("papers", "--out", out).calls == ["Sourdough", "Tidal"]
    (papers / "ants.txt").write_text("Ants march.")
    (papers / "bread.md").write_text("Rye bread.")
    assert extract("papers", "--out", out).calls == ["Ants", "Rye"]
    found = predictions.read(out)
    assert (list(found), found["bread"]) == (["ants", "bees", "bread", "tides"], ["Rye", "bread."])
    before, again = out.read_bytes(), extract(papers, "--out", out)
    assert (again.calls, again.returncode, out.read_bytes()) == ([], 0, before)
    out.unlink()
    assert len(extract("papers", "--out", out).calls) == 4


def test_a_line_that_was_cut_short_is_done_again_and_other_documents_results_stay(extract, tmp_path):
    out = tmp_path / "out.jsonl"
    extract("papers", "--out", out)
    out.write_bytes(out.read_bytes()[:-30])
    assert extract("papers/more", "--out", out).calls == ["Tidal"]
    assert ids(out.read_text()) == ["bees", "bread", "tides"]


def test_an_edited_function_or_another_top_is_run_anew(extract, tmp_path):
    extract("papers", "--out", "out.csv")
    assert len(extract("papers", "--out", "out.csv", "--top", 1).calls) == 3
    (tmp_path / "mine.py").write_text(FUNCTION.replace("[:2]", "[1:]"))
    extract("papers", "--out", "out.csv", "--top", 1)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["phrase"] for row in csv.DictReader(file)] == ["bees", "bread", "turbines"]


def test_out_never_overwrites_other_work(keyjury, extract, tmp_path):
    for name in ("notes.jsonl", "notes.csv"):
        (tmp_path / name).write_text("my notes")
        assert "left alone" in extract("papers", "--out", name).stderr
        assert (tmp_path / name).read_text() == "my notes"
    extract("papers", "--out", "out.jsonl")
    assert "holds the phrases of mine.py:words" in keyjury("extract", "papers", "--out", "out.jsonl").stderr
    with ResultsFile(tmp_path / "out.jsonl", "json", "mine.py:words", None).opened():
        assert "Another run" in extract("papers", "--out", "out.jsonl").stderr


def test_a_model_that_keeps_failing_ends_the_batch(extract, tmp_path):
    (tmp_path / "many.jsonl").write_text(lines({"id": n, "text": "poison"} for n in range(50)))
    result = extract("many.jsonl")
    assert (len(result.calls), "20 documents in a row" in result.stderr) == (20, True)


def test_a_terminal_shows_progress_and_the_results_stay_apart_from_it(papers):
    ours, terminal = os.openpty()
    command = [sys.executable, MANAGE, "extract", "papers", "--model", "mine.py:words", "--format", "json"]
    environment = os.environ | {"KEYJURY_DATA_DIR": "data"}
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=terminal, text=True, env=environment)
    os.write(terminal, b"end")  # so that reading cannot block
    shown = os.read(ours, 2**16).decode()
    os.close(ours)
    os.close(terminal)
    assert ("0/3" in shown, ids(result.stdout)) == (True, ["bees", "bread", "tides"])


def test_each_document_gets_its_languages_default_model_and_a_rerun_resumes(keyjury, papers, tmp_path):
    (papers / "eau.txt").write_text(FRENCH["eau"][1], encoding="utf-8")
    (tmp_path / "rows.csv").write_text("id,lang,text\nr1,FR,Les eaux usées.\nr2,it,Le api.\n", "utf-8")
    command = ["extract", "papers/bees.txt", "papers/eau.txt", "rows.csv", "--out", "out.jsonl"]
    assert "line 3: This keyjury does not read Italian" in keyjury(*command).stderr
    found = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    ranked_by = [(line["language"], line["model"]) for line in found]
    assert ranked_by == [("en", "jury"), *[("fr", default_for(["fr"]))] * 2]
    assert "Ranked 0 documents; 3 done before." in keyjury(*command).stderr


def test_a_given_language_overrides_a_records_own_and_ranks_it_anew(extract, tmp_path):
    (tmp_path / "rows.jsonl").write_text(lines([record("eau", language="fr")]))
    for given, language in ([], "fr"), (["--language", "German"], "de"), ([], "fr"):
        assert extract("rows.jsonl", "--out", "out.jsonl", *given).calls
        assert json.loads((tmp_path / "out.jsonl").read_text("utf-8"))["language"] == language


def test_an_unserved_language_fails_each_document_and_a_missing_tagger_ends_the_batch(keyjury, tmp_path):
    (path := tmp_path / "rows.jsonl").write_text(lines(record("eau", id=number) for number in range(25)))
    assert keyjury("extract", path, "--model", "jury").stderr.count("English only, not French") == 25
    [message] = keyjury("extract", path, KEYJURY_SPACY_MODEL_FR=str(tmp_path)).stderr.splitlines()
    assert "KEYJURY_SPACY_MODEL_FR" in message
