import pytest

from analysis.training.sources import Source, study_source
from analysis.training.trainer import train
from extractor.errors import KeyjuryError
from tests.invented_reports import examples


@pytest.fixture(autouse=True)
def tags(tmp_path, monkeypatch):
    monkeypatch.setattr("analysis.benchmark.tag_cache.cache_folder", lambda: tmp_path)
    return tmp_path / "tags"


def quiet(message):
    pass


def test_documents_of_a_test_set_are_left_out(tmp_path):
    source = Source("reports", examples(8), test=examples(2, collection="own"))
    outcome = train("tfidf", [source], tmp_path, quiet, tests=[examples(1, skip=7, collection="other")])
    assert (outcome.trained_on, outcome.removed) == ({"reports": 5}, {"own": 2, "other": 1})


def test_training_on_nothing_but_test_documents_is_refused(tmp_path):
    with pytest.raises(KeyjuryError, match="nothing is left to learn from"):
        train("jury", [Source("reports", examples(3))], tmp_path, quiet, tests=[examples(3)])


def test_a_published_model_is_trained_on_its_whole_split(tmp_path):
    outcome = train("kea", [Source("reports", examples(20))], tmp_path, quiet)
    assert (outcome.trained_on, outcome.comparisons) == ({"reports": 20}, [])


def test_a_study_is_compared_on_its_verdicts_and_leaves_no_text_in_the_tag_cache(tmp_path, tags):
    outcome = train("jury", [study_source("trial", examples(30, judged=True))], tmp_path / "model", quiet)
    [comparison] = outcome.comparisons
    assert (comparison.measure, comparison.documents, outcome.trained_on) == (
        "Pairs in order",
        6,
        {"reports": 24},
    )
    assert comparison.finding == "The new model is better."
    assert not tags.exists()


def test_the_comparison_says_when_the_old_model_knows_the_held_out_documents(tmp_path):
    source = Source("reports", examples(10))
    train("jury,fresh=true", [source], tmp_path, quiet, hold_out=0)
    [comparison] = train(f"{tmp_path},fresh=false", [source], tmp_path, quiet).comparisons
    assert comparison.known == 5
