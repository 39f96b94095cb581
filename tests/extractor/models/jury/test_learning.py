from dataclasses import replace

import lightgbm
import numpy as np
import pytest

from extractor import registry
from extractor.errors import ModelError
from extractor.models.jury import lessons, storage
from extractor.models.jury.gate import Gate, profile
from extractor.models.jury.lessons import Lesson
from extractor.models.jury.lexicon import Lexicon, lexicon_features
from extractor.models.jury.trees import Trees
from extractor.tagging import tag
from tests.extractor.models.jury.tagged_text import tagged
from tests.invented_reports import examples


def train(spec, chosen, folder):
    registry.train(spec, chosen, folder, lambda message: None)
    return registry.load(str(folder))


def gold_in_top_two(model, unseen):
    """The share of the gold that the model ranks first or second."""
    found = [
        (phrase.text,) in example.gold
        for example in unseen
        for phrase in model.rank(tag(example.document))[:2]
    ]
    return sum(found) / len(found)


@pytest.mark.slow
@pytest.mark.parametrize(("spec", "judged"), [("jury", False), ("jury", True), ("jury,fresh=true", False)])
def test_training_teaches_a_preference_that_the_shipped_model_lacks(spec, judged, tmp_path):
    unseen = examples(10, skip=40)
    assert gold_in_top_two(registry.load("jury"), unseen) < 0.2
    assert gold_in_top_two(train(spec, examples(40, judged=judged), tmp_path), unseen) > 0.8


@pytest.mark.slow
def test_the_same_examples_and_seed_give_the_same_file(tmp_path):
    for name in "ab":
        train("jury,fresh=true", examples(12), tmp_path / name)
    assert (tmp_path / "a/jury.npz").read_bytes() == (tmp_path / "b/jury.npz").read_bytes()


@pytest.mark.parametrize("spec", ["jury", "jury,fresh=true"])
def test_one_document_a_collection_is_enough_to_give_a_working_model(spec, tmp_path):
    model = train(spec, examples(1) + examples(1, skip=1, collection="other"), tmp_path)
    [unseen] = examples(1, skip=2)
    assert "neural network" in [phrase.text for phrase in model.rank(tag(unseen.document))]


def test_gold_that_is_never_in_the_text_is_refused(tmp_path):
    absent = [replace(example, gold=(("medieval poetry",),)) for example in examples(3)]
    with pytest.raises(ModelError, match="Check that the keyphrases belong to these texts"):
        train("jury", absent, tmp_path)


@pytest.mark.parametrize(
    ("weights", "message"),
    [("reports", "positive numbers"), ("reports:0", "positive"), ("other:2", "Correct")],
)
def test_bad_weights_are_refused(weights, message, tmp_path):
    with pytest.raises(ModelError, match=message):
        train(f"jury,fresh=true,weights={weights}", examples(3), tmp_path)


def test_an_unjudged_phrase_is_not_a_rejection():
    [example] = examples(1, judged=True)
    document = tag(example.document)
    lesson = Lesson.of(replace(example, rejected=("neural network",)), document)
    spans = [
        each.spans[0]
        for each, judged in zip(lesson.evidence.candidates, lesson.judged, strict=True)
        if judged
    ]
    assert {document.surface(*span) for span in spans} == {
        "neural network",
        *(item[0] for item in example.gold),
    }


def test_a_training_document_sees_the_lexicon_as_if_it_were_not_in_it():
    own, *others = (Lesson.of(example, tag(example.document)) for example in examples(8))
    with_it = Lexicon.merged(lesson.counts for lesson in [own, *others]).pruned()
    without_it = Lexicon.merged(lesson.counts for lesson in others).pruned()
    left_out = lexicon_features(with_it, own.evidence, without=own.counts)
    np.testing.assert_equal(left_out, lexicon_features(without_it, own.evidence))


def test_the_trees_predict_what_lightgbm_predicts():
    rows = np.random.default_rng(0).normal(size=(500, 3)).astype(np.float32)
    data = lightgbm.Dataset(rows, rows[:, 0] * rows[:, 1] + rows[:, 2], feature_name=["a", "b", "c"])
    booster = lightgbm.train({"verbose": -1, "num_threads": 1}, data, 20)
    features = {"c": rows[:, 2], "a": rows[:, 0], "b": rows[:, 1], "added_later": rows[:, 0]}
    assert Trees.from_lightgbm(booster).predict(features) == pytest.approx(booster.predict(rows), abs=1e-5)


def test_a_juror_has_a_say_on_documents_like_its_own_and_none_on_strange_or_far_longer_ones():
    sea = [profile(tagged(f"tide harbour boat sail wave n{number}")) for number in range(10)]
    law = [profile(tagged(f"court judge appeal statute clerk n{number}")) for number in range(10)]
    gate = Gate.fit([sea, law])
    assert gate.says(profile(tagged("Tide harbour boat sail wave anchor"))) == pytest.approx([1, 0], abs=0.05)
    assert gate.says(profile(tagged(*["tide harbour boat sail wave anchor"] * 3))).tolist() == [0, 0]
    assert gate.says(profile(tagged("protein cell enzyme gene tissue wave"))).tolist() == [0, 0]


@pytest.fixture
def folder(tmp_path):
    train("jury,fresh=true", examples(3), tmp_path)
    return tmp_path


def test_a_trained_folder_holds_no_word_of_its_documents(folder):
    with np.load(folder / storage.FILE) as arrays:
        texts = {name for name in arrays if arrays[name].dtype.kind not in "iuf"}
    assert texts == {"collections", "trees0.names", "trees1.names"}


def test_a_truncated_file_is_refused(folder):
    (folder / storage.FILE).write_bytes((folder / storage.FILE).read_bytes()[:1000])
    with pytest.raises(ModelError, match="missing or damaged"):
        storage.load(folder)


def test_a_file_that_needs_unpickling_is_refused(folder):
    np.savez(folder / storage.FILE, format=np.array(1, dtype=object))
    with pytest.raises(ModelError, match="missing or damaged"):
        storage.load(folder)


def test_a_newer_format_is_refused(folder):
    np.savez(folder / storage.FILE, format=storage.FORMAT + 1)
    with pytest.raises(ModelError, match="Upgrade keyjury"):
        storage.load(folder)


def test_the_lessons_of_a_large_collection_come_from_all_of_it(monkeypatch):
    monkeypatch.setattr(lessons, "_MOST_LESSONS", 10)
    given = examples(40)
    [collection] = lessons.gather(given, lambda message: None).values()
    places = [given.index(lesson.example) for lesson in collection.lessons]
    assert len(places) == 10 and max(places) >= 30
