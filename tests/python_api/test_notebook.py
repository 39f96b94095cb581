import shutil

import nbformat
import pytest
from nbclient import NotebookClient

import keyjury
from tests.conftest import ROOT


@pytest.mark.slow
def test_the_example_runs_shows_a_chart_and_leaves_predictions_that_score_alike(tmp_path):
    folder = shutil.copytree(ROOT / "examples", tmp_path / "examples")
    notebook = nbformat.read(folder / "my_extractor.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell('print(scores["f_at_10"][0])'))
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.plotly.v1+json" in output.get("data", {}) for output in outputs)
    assert not any("Warning" in output.get("text", "") for output in outputs)
    [from_file] = keyjury.score(folder / "abstracts.csv", folder / "mine.csv")["f_at_10"]
    assert from_file == float(outputs[-1]["text"]) > 0
