import json

import pytest

from analysis.benchmark import predictions, runner
from analysis.benchmark.datasets import DatasetError, load
from analysis.benchmark.runner import Options
from extractor import registry
from extractor.errors import ModelError
from extractor.models.firstphrases import FirstPhrases
from tests.analysis.benchmark.samples import tagged_record, write_lines

MANY = [tagged_record(f"d{number}", [f"topic{number}", "spare"]) for number in range(40)]


@pytest.fixture
def run(tmp_path):
    def run(datasets, *specs, jobs=1):
        return runner.benchmark(datasets, specs, tmp_path / "out", Options(), jobs, lambda message: None)

    return run


@pytest.fixture
def ranked(monkeypatch):
    """The first word of each document that firstphrases ranks. It fails on a word that is in `broken`."""

    class Log(list):
        broken = ()

    log, rank = Log(), FirstPhrases.rank

    def logged(model, document):
        if document.words[0] in log.broken:
            raise ModelError("The service is down.")
        log.append(document.words[0])
        return rank(model, document)

    monkeypatch.setattr(FirstPhrases, "rank", logged)
    return log


def written(tmp_path, model, dataset="d"):
    return predictions.read(tmp_path / "out/predictions" / dataset / f"{model}.jsonl")


@pytest.mark.slow
def test_several_processes_write_what_one_would(tmp_path, run):
    [board] = run([write_lines(tmp_path / "d.jsonl", MANY)], "firstphrases", jobs=2)
    assert list(written(tmp_path, "firstphrases").items()) == [
        (f"d{n}", [f"topic{n}", "spare"]) for n in range(40)
    ]
    assert board.means["firstphrases"] == pytest.approx({"f_at_10": 200 / 3, "map": 100})


def test_an_interrupted_run_resumes_after_its_last_whole_line(tmp_path, run, ranked):
    dataset = write_lines(tmp_path / "d.jsonl", MANY)
    run([dataset], "firstphrases")
    journal = tmp_path / "out/predictions/d/firstphrases.jsonl"
    whole = journal.read_bytes()
    journal.write_bytes(whole[: whole.index(b"topic38")])
    ranked.clear()
    run([dataset], "firstphrases")
    assert (ranked, journal.read_bytes()) == (["topic38", "topic39"], whole)


def test_predictions_for_other_data_are_not_reused(tmp_path, run):
    for word in ("apple", "berry"):
        run([write_lines(tmp_path / "d.jsonl", [tagged_record("1", [word])])], "firstphrases", "tfidf")
    assert written(tmp_path, "firstphrases") == written(tmp_path, "tfidf") == {"1": ["berry"]}


def test_a_document_that_a_model_fails_on_scores_zero_until_a_new_run_gets_it(tmp_path, run, ranked):
    dataset = write_lines(tmp_path / "d.jsonl", MANY[:2])
    ranked.broken = ["topic1"]
    [board] = run([dataset], "firstphrases")
    assert (board.means["firstphrases"]["map"], board.evaluations[0].missing) == (50, ["d1"])
    assert "The service is down." in board.remarks()[1]
    ranked.broken = []
    assert run([dataset], "firstphrases")[0].means["firstphrases"]["map"] == 100
    assert ranked == ["topic0", "topic1"]


def test_scattered_failures_do_not_end_a_second_run_either(tmp_path, run, ranked):
    dataset = write_lines(tmp_path / "d.jsonl", MANY)
    ranked.broken = [f"topic{number}" for number in range(40) if number % 4]
    assert [run([dataset], "firstphrases")[0].means["firstphrases"]["map"] for _ in range(2)] == [25, 25]


def test_an_empty_document_scores_zero(tmp_path, run):
    rows = [MANY[0], {"id": "empty", "text": " ", "keyphrases": {"author": ["a"]}}]
    [board] = run([write_lines(tmp_path / "d.jsonl", rows)], "mprank", "kea")
    assert board.means["mprank"]["map"] == 50


def test_a_changed_training_split_is_fitted_again(tmp_path, run):
    write_lines(tmp_path / "d/test.jsonl", [tagged_record("t", ["apple", "berry"])])
    for common, rare in (("apple", "berry"), ("berry", "apple")):
        write_lines(tmp_path / "d/train.jsonl", [tagged_record("1", [common])])
        run([tmp_path / "d"], "tfidf")
        assert written(tmp_path, "tfidf") == {"t": [rare, common]}


def test_a_model_that_always_fails_ends_the_run(tmp_path, run, ranked):
    ranked.broken = [f"topic{number}" for number in range(40)]
    with pytest.raises(ModelError, match="keeps failing: The service is down"):
        run([write_lines(tmp_path / "d.jsonl", MANY)], "firstphrases")


def test_a_bad_record_in_the_last_dataset_is_found_before_any_model_runs(tmp_path, run, ranked):
    bad = write_lines(tmp_path / "bad.jsonl", [MANY[0], {"id": "x", "keyphrases": ["a"]}])
    with pytest.raises(DatasetError, match=r"bad\.jsonl, line 2"):
        run([write_lines(tmp_path / "d.jsonl", MANY), bad], "firstphrases")
    assert ranked == []


def test_frequencies_come_from_the_training_split_less_the_documents_of_any_test_set(tmp_path, run):
    test, elsewhere = tagged_record("t", ["common", "rare"]), tagged_record("e", ["rare", "word"])
    write_lines(tmp_path / "d/test.jsonl", [test])
    write_lines(tmp_path / "d/train.jsonl", [tagged_record("1", ["common"]), test, elsewhere])
    board, _ = run([tmp_path / "d", write_lines(tmp_path / "other.jsonl", [elsewhere])], "tfidf")
    assert written(tmp_path, "tfidf") == {"t": ["rare", "common"]}
    assert board.evaluations[0].training_removed == 2
    assert "1 in d, 1 in other" in board.remarks()[0]


def test_without_a_training_split_each_document_is_left_out_in_turn(tmp_path, run):
    rows = [tagged_record(word, ["common", word], gold=[word]) for word in ("apple", "berry", "cherry")]
    [board] = run([write_lines(tmp_path / "d.jsonl", rows)], "tfidf", "kea")
    assert written(tmp_path, "tfidf")["berry"] == ["berry", "common"]
    assert all("fitted:leave-one-out" in each.signature for each in board.evaluations)


def test_a_trained_folder_is_not_fitted_again(tmp_path, run):
    own = write_lines(tmp_path / "own.jsonl", [tagged_record("1", ["berry"])])
    registry.train("tfidf", load(own).test, tmp_path / "model", print)
    rows = [tagged_record(word, [word, "common"]) for word in ("apple", "berry")]
    run([write_lines(tmp_path / "d.jsonl", rows)], str(tmp_path / "model"))
    [journal] = (tmp_path / "out/predictions/d").glob("*.jsonl")
    assert json.loads(journal.read_text().splitlines()[1])["predictions"] == ["common", "berry"]


def test_datasets_of_one_name_are_told_apart(tmp_path, run):
    paths = [write_lines(tmp_path / folder / "test.jsonl", MANY[:1]).parent for folder in ("d", "tagged/d")]
    assert [board.dataset for board in run(paths, "firstphrases")] == ["d", "tagged/d"]


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("dataset", "expected"),
    [("inspec", {"textrank": (35.8, 31.4), "kea": (34.5, 33.2)}), ("kpcrowd", {"mprank": (18.2, 17.0)})],
)
def test_the_papers_tags_give_the_papers_scores(shared, run, dataset, expected):
    [board] = run([shared / "datasets/corenlp" / dataset], *expected)
    for model, scores in expected.items():
        assert tuple(board.means[model].values()) == pytest.approx(scores, abs=0.3)
