"""Some systems have no wheel of onnxruntime, office-oxide or LightGBM."""

import subprocess
import sys

import pytest

from extractor import ModelError, registry
from extractor.models.embedder import load_embedder
from extractor.readers import read
from tests.conftest import ROOT
from tests.extractor.readers import ole
from tests.extractor.readers.builders import PROSE, refusal
from tests.invented_reports import examples

PARTS = ["lightgbm", "office_oxide", "onnxruntime"]


@pytest.fixture
def without_the_parts(monkeypatch):
    for part in PARTS:
        monkeypatch.setitem(sys.modules, part, None)


def test_a_doc_file_is_refused_with_both_remedies(without_the_parts):
    refused = refusal(read, ole.word_97(PROSE))
    assert refused.code == "unsupported"
    assert ".docx or PDF" in refused.message and 'pip install "keyjury[doc]"' in refused.message


def test_embedrank_names_its_extra_before_it_looks_for_embeddings(without_the_parts, tmp_path):
    with pytest.raises(ModelError, match=r'pip install "keyjury\[embeddings\]"'):
        load_embedder(str(tmp_path))


@pytest.mark.slow
def test_training_jury_says_how_to_get_lightgbm(without_the_parts, tmp_path):
    with pytest.raises(ModelError, match="pip install lightgbm"):
        registry.train("jury", examples(3), tmp_path, lambda message: None)


@pytest.mark.slow
def test_the_default_model_ranks_without_them_and_the_list_of_models_says_what_is_missing():
    script = f"""
import sys
sys.modules.update(dict.fromkeys({PARTS}))
import extractor
from extractor import registry
print(extractor.extract("fixtures/papers/sample.md", top=1)[0].text)
print(*(model.needs for model in registry.available() if model.name == "embedrank"))
"""
    phrase, needs = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).splitlines()
    assert phrase == "bike-sharing system"  # as in the tutorial
    assert "`embeddings` extra" in needs
