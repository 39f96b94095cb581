import hashlib
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from extractor import ModelError, registry
from extractor.models.embedder import DEFAULT_EMBEDDINGS, PINNED, load_embedder
from extractor.models.embedrank import marginal_relevance
from tests.extractor.slashed import slashed

DOCUMENT = slashed("Tuesday/NNP of solar/JJ power/NN of solar/JJ energy/NN of solar/JJ panels/NNS of cost/NN")


def ranked(spec):
    return [phrase.text for phrase in registry.load(spec).rank(DOCUMENT)]


def test_diversity_moves_near_synonyms_down():
    assert [phrase.split()[0] for phrase in ranked("embedrank")[:3]] == ["solar"] * 3
    assert set(ranked("embedrank,mmr=0.3")[1:3]) == {"cost", "Tuesday"}


def test_marginal_relevance_on_a_worked_example():
    vectors = np.array([[1, 0], [0.8, 0.6], [0, 1]])
    scores = marginal_relevance(np.array([0.9, 0.8, 0.4]), vectors, weight=0.5)
    assert scores == pytest.approx([0.45, 0.4 - 0.5 * 0.8, 0.2 - 0.5 * 0])


def test_the_end_of_a_long_text_counts_as_much_as_its_start():
    text, music, sport = load_embedder().embed(["violin " * 254 + "football " * 762, "violin", "football"])
    assert text @ sport > text @ music


def test_embeddings_may_come_from_a_folder():
    expected = ranked("embedrank")
    commit = PINNED[DEFAULT_EMBEDDINGS]
    folder = Path(try_to_load_from_cache(DEFAULT_EMBEDDINGS, "tokenizer.json", revision=commit)).parent
    assert ranked(f"embedrank,embeddings={folder}") == expected


def test_a_folder_without_an_encoder_is_refused(tmp_path):
    with pytest.raises(ModelError, match="must hold tokenizer"):
        ranked(f"embedrank,embeddings={tmp_path}")


def test_offline_the_error_names_the_way_round(monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ModelError, match="embedrank,embeddings=FOLDER"):
        ranked("embedrank,embeddings=nobody/nothing")


def test_the_signature_names_the_pinned_commit_or_a_folders_files(tmp_path):
    assert registry.describe("embedrank")["versions"]["embeddings"] == PINNED[DEFAULT_EMBEDDINGS][:12]
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("weights")
    versions = registry.describe(f"embedrank,embeddings={tmp_path}")["versions"]
    assert versions["embeddings"] == hashlib.sha256(b"weights").hexdigest()[:12]
