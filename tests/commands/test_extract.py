import csv
import io
import json

import pytest
from django.core.management import call_command

from extractor import Document, Example, registry

TEXT = "Graph models rank phrases. We test graph models on α-synuclein and on C++."


@pytest.fixture
def paper(tmp_path):
    path = tmp_path / "paper.txt"
    path.write_text(TEXT, encoding="utf-8")
    return path


def test_json_has_a_line_a_file_and_bad_files_do_not_stop_the_rest(keyjury, paper, tmp_path):
    (tmp_path / "empty.pdf").touch()
    files = [tmp_path / "missing.pdf", paper, tmp_path / "empty.pdf", paper]
    result = keyjury("extract", *files, "--model", "firstphrases", "--format", "json")

    first, second = map(json.loads, result.stdout.splitlines())
    assert first == second
    assert list(first.items())[:3] == [("file", str(paper)), ("model", "firstphrases"), ("words", 13)]
    assert first["phrases"][-1] == {
        "rank": len(first["phrases"]),
        "phrase": "C++",
        "score": pytest.approx(1 / 14),
    }
    assert result.returncode == 1
    assert [line.split(": ")[1] for line in result.stderr.splitlines()] == [
        str(files[0]), str(files[2]), "2 of 4 files failed; the causes are above."
    ]  # fmt: skip


def test_csv_has_one_heading_and_no_cell_runs_as_a_formula(keyjury, paper, monkeypatch):
    monkeypatch.chdir(paper.parent)
    paper.rename("=1+1.txt")
    result = keyjury("extract", "=1+1.txt", "=1+1.txt", "--model", "tfidf", "--top", 2, "--format", "csv")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert [(row["file"], row["rank"]) for row in rows] == [("'=1+1.txt", "1"), ("'=1+1.txt", "2")] * 2


def test_the_default_is_a_table_of_the_default_model(keyjury, paper):
    result = keyjury("extract", paper, cold=True)  # so that a warning from an import would show
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.splitlines()[2].split() == ["Rank", "Phrase", "Score"]
    assert "α-synuclein" in result.stdout


@pytest.mark.parametrize(
    ("options", "message"), [(["--model", "mprnk"], "Did you mean mprank?"), (["--top", "0"], "from 1")]
)
def test_a_refusal_is_a_message_without_a_traceback(keyjury, paper, options, message):
    result = keyjury("extract", paper, *options)
    assert result.returncode
    assert (result.stdout, message in result.stderr, "Traceback" in result.stderr) == ("", True, False)


def test_models_lists_every_public_name_with_its_needs(keyjury):
    rows = {line.split()[0]: line for line in keyjury("models").stdout.splitlines() if line}
    names = "jury firstphrases textrank tfidf positionrank mprank embedrank kea copyrnn corrrnn llm http"
    assert {*names.split(), "pke:<Class>"} <= set(rows)
    assert "neural" in rows["copyrnn"]


def test_a_program_that_trains_a_folder_again_gets_the_new_model(paper, tmp_path):
    def printed_after_learning(text):
        examples = [Example(str(number), Document.from_paragraphs(text), ()) for number in range(3)]
        registry.train("tfidf", examples, tmp_path / "model", lambda message: None)
        call_command("extract", str(paper), model=str(tmp_path / "model"), stdout=(out := io.StringIO()))
        return out.getvalue()

    assert printed_after_learning("Graph models are common.") != printed_after_learning("Bees fly.")
