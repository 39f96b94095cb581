import math

import pytest

import extractor
from extractor import registry
from extractor.models.pke_adapter import SUPERVISED, UNSUPERVISED
from tests.extractor.slashed import slashed

NATIVE = ["firstphrases", "textrank", "tfidf", "positionrank", "mprank", "embedrank", "kea"]
PKE = [pytest.param(f"pke:{name}", marks=pytest.mark.slow) for name in UNSUPERVISED + SUPERVISED]
TEXT = (
    "Keyphrase extraction finds the main topics of a document. We compare graph models for keyphrase "
    "extraction on scientific papers. Graph models need no training data, and keyphrase extraction with "
    "them is fast. Human judges in Galway accepted half of the phrases."
)


@pytest.mark.parametrize("model", [*NATIVE, *PKE])
def test_every_model_ranks_a_text_best_first_with_no_set_up(model, caplog):
    phrases = extractor.extract(TEXT, model=model)
    scores = [phrase.score for phrase in phrases]
    assert {"keyphrase extraction", "graph models"} & {phrase.text.lower() for phrase in phrases[:5]}
    assert scores == sorted(scores, reverse=True)
    assert not caplog.records


@pytest.mark.parametrize("model", NATIVE)
@pytest.mark.parametrize(
    ("text", "count"), [("", 0), ("of in", 0), ("graph/NN", 1), ("graph/NN of big/JJ graph/NN", 2)]
)
def test_every_candidate_gets_a_finite_score_however_few_there_are(model, text, count):
    assert [math.isfinite(score) for _, score in registry.load(model).rank(slashed(text))] == [True] * count


@pytest.mark.slow
def test_pkes_phrases_keep_their_capitals():
    assert "Galway" in dict(extractor.extract(TEXT, model="pke:TopicRank"))


def test_a_path_its_name_and_its_text_give_the_same_phrases(tmp_path):
    path = tmp_path / "my notes"
    path.write_text(TEXT)
    expected = extractor.extract(TEXT, model="mprank")[:3]
    assert [extractor.extract(source, model="mprank", top=3) for source in (path, str(path))] == [
        expected
    ] * 2


def test_a_mistyped_file_name_is_not_taken_for_a_text():
    with pytest.raises(FileNotFoundError):
        extractor.extract("papers/my thesis.pdf")


def test_an_empty_text_is_refused():
    with pytest.raises(extractor.UnreadableDocument):
        extractor.extract(" ")
