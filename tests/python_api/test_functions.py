"""The five functions of `import keyjury`."""

import csv
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import keyjury
from tests.analysis.benchmark.samples import TEXTS, record, write_dataset, write_predictions
from tests.analysis.study.worked_example import worked_example
from tests.conftest import ROOT

GOLD = {"a": ["tidal turbine", "marine growth"], "b": ["honey bees"]}
MINE = {"a": ["tidal turbines", "salt"], "b": ["honey bee"]}  # F@10 is 50 and 100


def title(text):
    return [text.split("\n")[0]]


def test_the_import_is_light_and_no_function_needs_django(tmp_path):
    script = f"""
import sys, keyjury
assert not {{"pandas", "numpy", "spacy", "plotly"}} & set(sys.modules)
keyjury.score({GOLD}, {MINE}).figures
keyjury.benchmark([{record("bees")}], str.split)
keyjury.load_study({str(ROOT / "fixtures/formats/0.1.0/export.zip")!r}).figures
keyjury.extract(keyjury.read({str(ROOT / "fixtures/papers/sample.md")!r}), str.split)
assert not {{"django", "studyapp"}} & set(sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("answer", "scores"),
    [
        (["a b", "c"], [1, 0.5]),
        (iter([("a  b", 0.1), ("c", np.float32(0.5))]), [0.1, 0.5]),  # as YAKE's, the lowest is the best
        ([(9.0, "a b"), (4.0, "c")], [9, 4]),
        ({"a b": 2, "c": 1}, [2, 1]),
        (np.array(["a b", "c"]), [1, 0.5]),
    ],
)
def test_a_function_is_a_model_and_its_order_stands(answer, scores):
    found = keyjury.extract("Some text to rank.", lambda text: answer)
    assert found == list(zip(["a b", "c"], scores, strict=True))


@pytest.mark.parametrize("answer", [None, "a; b", {"a", "b"}, [1], [("a", "b")], [("a", 1, 2)]])
def test_a_function_that_returns_no_ranked_phrases_is_told_so(answer):
    with pytest.raises(keyjury.ModelError, match="must return phrases"):
        keyjury.extract("Some text to rank.", lambda text: answer)


def test_benchmark_returns_results_csv_and_runs_an_edited_function_anew(tmp_path):
    dataset, out = write_dataset(tmp_path / "d"), tmp_path / "out"
    scores = keyjury.benchmark(dataset, [title, "firstphrases"], out=out)
    with (out / "results.csv").open(encoding="utf-8-sig") as file:
        assert list(scores.columns) == next(csv.reader(file))
    assert list(scores["model"]) == ["title", "firstphrases"]
    assert scores["f_at_10"][0] == pytest.approx(50 / 3, abs=1e-4)  # one title is one of three gold phrases
    assert isinstance(scores.figures["ranking"], go.Figure)
    assert list(scores.tables["significance"].iloc[0][:2]) == ["title", "firstphrases"]
    assert list(keyjury.benchmark(dataset, {"title": lambda text: ["x"]}, out=out)["f_at_10"]) == [0]


def test_two_lambdas_are_two_models_and_a_failure_is_a_warning():
    models = [lambda text: ["honey bees"], lambda text: [{"Honey": "honey bees"}[text.split()[0]]]]
    with pytest.warns(keyjury.KeyjuryWarning) as caught:
        scores = keyjury.benchmark(pd.DataFrame(map(record, TEXTS)), models, jobs=2)
    assert (list(scores["model"]), list(scores["missing"])) == (["lambda 1", "lambda 2"], [0, 2])
    assert "KeyError('Tidal')" in str(caught[-1].message) or "KeyError('Sourdough')" in str(
        caught[-1].message
    )


def frame(lists, column):
    return pd.DataFrame({"id": list(lists), column: list(lists.values())})


@pytest.mark.parametrize(
    "shape",
    [
        lambda lists, column: lists,
        frame,
        lambda lists, column: frame(lists, column).set_index("id"),
        lambda lists, column: frame(lists, column).explode(column),
        lambda lists, column: frame(lists, column).to_dict("records"),
        lambda lists, column: frame(lists, column).to_dict("list"),
        lambda lists, column: frame(lists, column).to_dict(),
        lambda lists, column: frame(lists, column).set_index("id")[column],
        lambda lists, column: {name: np.array(phrases) for name, phrases in lists.items()},
        lambda lists, column: {name: "; ".join(phrases) for name, phrases in lists.items()},
        lambda lists, column: {name: dict.fromkeys(phrases, 0.5) for name, phrases in lists.items()},
        lambda lists, column: {k: [keyjury.Keyphrase(text, 1.0) for text in v] for k, v in lists.items()},
    ],
)
@pytest.mark.filterwarnings("ignore::keyjury.KeyjuryWarning")
def test_score_takes_what_python_holds(shape):
    assert list(keyjury.score(shape(GOLD, "keyphrases"), shape(MINE, "predictions"))["f_at_10"]) == [75]


def test_score_compares_several_by_name_or_by_file(tmp_path):
    path = write_predictions(tmp_path / "theirs.jsonl", **GOLD)
    named = keyjury.score(GOLD, {"mine": MINE, "perfect": path}, baselines=["mine"])
    assert named[["model", "f_at_10"]].to_numpy().tolist() == [["mine", 75], ["perfect", 100]]
    assert list(keyjury.score(GOLD, [MINE, str(path)])["model"]) == ["predictions", "theirs"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: keyjury.score(GOLD, {"x": ["y"]}), "match no document"),
        (lambda: keyjury.score(GOLD, MINE, top=0), "`top` must be"),
        (lambda: keyjury.score(GOLD, 5), "must be a path, a DataFrame"),
        (lambda: keyjury.benchmark(GOLD, [title]), 'no "text"'),
        (lambda: keyjury.benchmark([record("bees")], []), "at least one model"),
        (lambda: keyjury.benchmark([record("bees")], [5]), "A model is a name"),
        (lambda: keyjury.load_study(ROOT / "README.md"), "not a zip"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(keyjury.KeyjuryError, match=message):
        call()


@pytest.mark.filterwarnings("ignore::keyjury.KeyjuryWarning")
def test_a_study_gives_its_frames_results_and_figures(tmp_path):
    path = worked_example().write(tmp_path / "study.zip")
    study = keyjury.load_study(path)
    assert study.results["accept_ratio"] == 6 / 13
    assert {"phrase", "verdict", "extractor", "rank"} <= set(study.judgments)
    assert study.figures and all(json.loads(figure.to_json())["data"] for figure in study.figures.values())
    assert keyjury.load_study(path, until="2000-01-01").results["judged"] == 0
    study.protocol.title = "<img src=x>"
    assert "<img" not in study._repr_html_()


def test_a_simulated_study_says_so_everywhere(tmp_path):
    example = worked_example()
    example.settings["simulated"] = True
    with pytest.warns(keyjury.KeyjuryWarning, match="Simulated"):
        study = keyjury.load_study(example.write(tmp_path / "study.zip"))
    assert all("Simulated" in figure.layout.title.text for figure in study.figures.values())
    assert all(set(table["Data"]) <= {"Simulated"} for table in study.tables.values())
