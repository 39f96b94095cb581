"""The language that CONTRIBUTING.md shows how to add, installed as a plug-in."""

import json
import re
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[3] / "CONTRIBUTING.md"
PAPER = """Il trattamento dell'informazione

Parole chiave: reti neurali; analisi del discorso

Questo lavoro descrive le reti neurali e il trattamento dell'informazione nelle biblioteche della città.
"""


@pytest.fixture
def installed(tmp_path):
    [source] = re.findall(r"### A language\n.*?```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "italian.py").write_text(source, "utf-8")
    info = tmp_path / "italian-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: italian\nVersion: 1.0\n")
    points = "it = italian:LANGUAGE\nnl = no_such_module:LANGUAGE\nfr = italian:LANGUAGE\n"
    (info / "entry_points.txt").write_text(f"[keyjury.languages]\n{points}")
    (tmp_path / "paper.txt").write_text(PAPER, "utf-8")
    return {"cold": True, "PYTHONPATH": str(tmp_path)}


def test_its_documents_are_detected_and_read_by_its_labels_beside_a_broken_plugin(
    keyjury, installed, tmp_path
):
    run = keyjury("extract", tmp_path / "paper.txt", "--model", "yake", "--format", "json", **installed)
    record = json.loads(run.stdout)
    assert (record["language"], record["keywords"]) == ("it", ["reti neurali", "analisi del discorso"])


def test_a_tagger_that_cannot_be_fetched_is_to_be_installed(keyjury, installed, tmp_path):
    run = keyjury("extract", tmp_path / "paper.txt", **installed)
    assert run.returncode and "python -m spacy download it_core_news_sm" in run.stderr
