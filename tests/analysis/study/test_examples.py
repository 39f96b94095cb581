import pytest

from analysis.benchmark import datasets
from analysis.study.examples import benchmark_lines, read_training_examples
from analysis.study.export import records
from extractor.errors import KeyjuryError
from tests.analysis.study.worked_example import worked_example


def test_training_takes_only_the_counted_verdicts_of_judges_who_allowed_it(tmp_path):
    short, long = read_training_examples(worked_example().write(tmp_path / "study.zip"))
    assert short.document.title == "On sunlight"
    assert short.gold == (("solar cell",), ("efficiency record",), ("thin film",))
    assert short.rejected == ("cell", "speci cation")
    assert (long.gold, long.rejected) == ((("page rank",), ("random walk",)), ("graph",))


def test_training_is_refused_when_nobody_allowed_it(tmp_path):
    draft = worked_example()
    draft.rows[records.JudgeRecord][0]["allows_training"] = False
    with pytest.raises(KeyjuryError, match="allowed training"):
        read_training_examples(draft.write(tmp_path / "study.zip"))


def test_phrases_that_most_judges_accepted_load_as_a_benchmark_dataset(tmp_path):
    path = tmp_path / "accepted.jsonl"
    path.write_text("".join(benchmark_lines(worked_example().selection(tmp_path))), encoding="utf-8")
    short, long = datasets.load(path).test
    assert (short.gold, long.gold) == ((("solar cell",),), (("page rank",), ("random walk",)))
    assert long.document.text == "On links\n\nThe page rank of a node depends on the whole graph."
