"""A model that is scored on documents that it learned from."""

import json
import random

import pytest

from analysis.benchmark import runner, writing
from analysis.benchmark.datasets import load
from analysis.benchmark.evaluation import Settings
from analysis.benchmark.runner import Options
from extractor import learned, registry
from extractor.document import Document
from extractor.errors import ModelError
from extractor.learned import has_learned_from
from extractor.protocol import Example
from tests.analysis.benchmark.samples import TEXTS, tagged_record, write_lines


def invented(seed):
    """A document whose gold is its one repeated noun, which comes too late for `firstphrases`."""
    nouns = ["".join(random.Random(f"{seed} {n}").choices("bcdfgklmnprt", k=7)) for n in range(15)]
    return tagged_record(str(seed), [*nouns, nouns[-1], nouns[-1]], gold=nouns[-1:])


def trained(spec, folder, seeds):
    dataset = write_lines(folder.with_suffix(".jsonl"), map(invented, seeds))
    registry.train(spec, load(dataset).test, folder, print)
    return str(folder)


def board_of(tmp_path, models, **options):
    test = write_lines(tmp_path / "test.jsonl", map(invented, range(12)))
    return runner.benchmark([test], models, tmp_path / "out", Options(**options), 1, print)[0]


@pytest.mark.parametrize("settings", [Settings(), Settings(protocol="kpeval", encoder="none")])
def test_the_count_stands_beside_the_score_and_no_mark_does(tmp_path, settings):
    models = {
        "firstphrases": "firstphrases",
        "seen": trained("kea", tmp_path / "seen", range(8, 20)),
        "object": registry.load(str(tmp_path / "seen")),
        "unseen": trained("kea", tmp_path / "unseen", range(12, 24)),
    }
    board = board_of(tmp_path, models, settings=settings)
    rows = {row["model"]: row for row in map(json.loads, writing.formatted([board], "json").splitlines())}
    assert [row["learned_from"] for row in rows.values()] == [0, 4, 4, 0]
    assert {test.model for test in board.comparisons} == {"unseen"}
    assert "learned from 4 of the 12 documents" in rows["seen"]["notes"][0]
    for format in ("table", "latex"):
        lines = {
            line.split(" ")[0]: line for line in reversed(writing.formatted([board], format).splitlines())
        }
        assert "‡" in lines["unseen"] or "ddag" in lines["unseen"]
        assert not any(mark in lines["seen"] for mark in ("†", "‡", "dag", "textbf"))
        assert lines["seen"].rstrip(" \\").endswith(" 4")


def test_nobody_is_tested_against_a_chosen_baseline_that_learned_from_the_documents(tmp_path):
    models = {"a": "firstphrases", "b": "mprank", "seen": trained("kea", tmp_path / "seen", range(12))}
    assert board_of(tmp_path, models, baselines=["seen"]).comparisons == []


def test_models_that_leave_each_document_out_are_not_counted(tmp_path):
    folder = trained("kea,leave_one_out=true", tmp_path / "model", range(12))
    assert [each.learned_from for each in board_of(tmp_path, ["kea", folder]).evaluations] == [0, 0]


def test_a_folder_without_the_record_says_so_and_a_damaged_record_is_refused(tmp_path):
    folder = trained("kea", tmp_path / "model", range(12))
    (tmp_path / "model" / learned.FILE).write_text("broken")
    with pytest.raises(ModelError, match="damaged"):
        board_of(tmp_path, [folder])
    (tmp_path / "model" / learned.FILE).unlink()
    assert "does not say all that it learned from" in board_of(tmp_path, [folder]).warnings()[0]


def test_a_copy_is_known_in_other_tokens_and_by_its_title(tmp_path):
    title, text, _ = TEXTS["bread"]
    registry.train("tfidf", [Example("1", Document.from_paragraphs(text, title), ())], tmp_path, print)

    def is_known(*document):
        return has_learned_from(registry.load(str(tmp_path)), Document.from_paragraphs(*document))

    assert is_known(f"Received 3 May. {text.upper().replace(',', ' ,')} We thank the bakers.")
    assert is_known("The full paper opens otherwise.", title)
    assert is_known(f"{title}\n\nThe full paper opens otherwise.")
    assert not is_known(f"{text.split('.')[0]}. {TEXTS['bees'][1]}", "Sourdough bread")


def test_a_further_training_of_jury_keeps_the_general_rankers_documents_and_forgets_the_jurors(tmp_path):
    first = trained("jury,fresh=true", tmp_path / "first", range(10))
    second = trained(f"{first},fresh=false", tmp_path / "second", range(10, 20))
    model = registry.load(trained(second, tmp_path / "third", range(20, 30)))
    documents = load(write_lines(tmp_path / "all.jsonl", map(invented, (0, 10, 20, 30)))).test
    assert [has_learned_from(model, each.document) for each in documents] == [True, False, True, False]


@pytest.mark.corpus
@pytest.mark.parametrize("spec", ["jury", "jury,shipped=1", "kea"])
def test_the_shipped_models_know_their_share_of_kdd_and_no_test_document(shared, spec):
    model = registry.load(spec)
    counts = [
        sum(
            has_learned_from(model, each.document) for each in load(shared / "datasets" / name).test.records()
        )
        for name in ("kdd", "inspec")
    ]
    assert counts == [744, 0]
