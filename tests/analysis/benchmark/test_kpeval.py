import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import keyjury as api
from analysis.benchmark import runner, significance, writing
from analysis.benchmark.datasets import DatasetError
from analysis.benchmark.evaluation import Evaluation, Settings
from analysis.benchmark.gallina import Outcome
from analysis.benchmark.kpeval.metrics import F1
from analysis.benchmark.kpeval.scoring import Result
from analysis.benchmark.runner import Options
from extractor.errors import KeyjuryError, ModelError
from extractor.models.embedder import DEFAULT_EMBEDDINGS, PINNED, load_embedder
from tests.analysis.benchmark.samples import write_dataset, write_lines

TIDES = {
    "source": "tidal turbines . [sep] marine growth slows the rotor blades , and salt attacks the bearing .",
    "target": "tidal turbine ; tidal turbines ; marine growth ; blade rotor ; salt water ; energy",
    "prediction": "rotor ; tidal turbines ; tidal turbine ; energy ; ocean ; marine growth",
}
BEES = {
    "source": "honey bees [sep] bees find flowers in city gardens .",
    "target": "honey bees",
    "prediction": "city ; honey bee ; pollen",
}


def scores(gold, predictions=None, encoder="none", **settings):
    options = Options(settings=Settings(protocol="kpeval", encoder=encoder, **settings))
    return json.loads(writing.formatted([runner.score(gold, [predictions or gold], options)], "json"))


def f1(precision, recall):
    return approx(200 * precision * recall / (precision + recall))


@pytest.fixture
def file(tmp_path):
    return write_lines(tmp_path / "mine.jsonl", [TIDES, BEES])


def test_a_worked_example(file):
    """Without repeats, TIDES has 2 present and 3 absent gold phrases, and 3 and 2 predictions."""
    found = scores(file)
    assert found["present_f1_at_5"] == f1((2 / 5 + 1 / 5) / 2, 1)
    assert found["present_f1_at_m"] == f1((2 / 3 + 1 / 2) / 2, 1)
    assert found["present_f1_at_o"] == f1((1 / 2 + 0) / 2, (1 / 2 + 0) / 2)
    assert found["absent_f1_at_m"] == f1((1 / 2 + 0) / 2, (1 / 3 + 0) / 2)  # BEES has none, and counts
    assert found["all_f1_at_m"] == f1((3 / 5 + 1 / 3) / 2, (3 / 5 + 1) / 2)
    assert found["duplicate_token_ratio"] == approx(100 * (2 / 9 + 0) / 2)
    shares = [found[f"prmu_{kind}_gold"] for kind in ("present", "reordered", "mixed", "unseen")]
    assert shares == approx([70, 10, 10, 10])
    assert (found["prmu_unseen_recall"], found["prmu_mixed_recall"]) == (100, 0)
    assert (found["protocol"], found["semantic_f1"], found["notes"]) == ("kpeval", None, [])
    assert "|rules:kpeval|" in found["signature"]


@pytest.mark.corpus
def test_the_figures_are_those_of_kpevals_own_code(shared):
    found = scores(shared / "metrics" / "kpeval-sample.jsonl.gz")
    ours = [found[f"{part}_f1_at_{k}"] for part in ("all", "present", "absent") for k in "5mo"]
    assert ours == approx([34.56, 41.01, 33.54, 29.63, 35.64, 26.17, 25.76, 38.60, 29.33], abs=0.006)
    assert found["duplicate_token_ratio"] == approx(8.57, abs=0.006)


def test_semantic_scores_are_mean_highest_cosines(tmp_path):
    row = {"source": "a b", "target": "cars ; puppy", "predictions": "car ; dog ; dogs ; tax"}
    found = scores(write_lines(tmp_path / "one.jsonl", [row]), encoder="")
    cars, puppy, *listed = load_embedder().embed(["cars", "puppy", "car", "dog", "dogs", "tax"])
    _, dog, _, tax = listed
    precision, recall = (1 + dog @ puppy + max(tax @ cars, tax @ puppy)) / 3, (1 + dog @ puppy) / 2
    assert (found["semantic_precision"], found["semantic_f1"]) == approx(
        (100 * precision, 200 * precision * recall / (precision + recall)), abs=0.01
    )
    cosines = [a @ b for position, a in enumerate(listed) for b in listed[:position]]
    assert found["mean_similarity"] == approx(100 * np.mean(cosines), abs=0.01)
    assert f"|encoder:{DEFAULT_EMBEDDINGS}@{PINNED[DEFAULT_EMBEDDINGS][:12]}|" in found["signature"]


def test_a_missing_default_encoder_costs_only_the_semantic_scores(file, tmp_path, monkeypatch):
    monkeypatch.setenv("KEYJURY_ENCODER", str(tmp_path))
    found = scores(file, encoder="")
    assert found["all_f1_at_m"] and found["semantic_f1"] is None
    assert "no semantic scores" in found["notes"][0]
    with pytest.raises(ModelError, match="must hold tokenizer"):
        scores(file, encoder=str(tmp_path))


def test_tokens_in_a_kpeval_file_are_not_taken_for_a_printed_list(tmp_path):
    phrases = ["[digit] d maps , old [ x ] ; NA", "( a , b )", "[ digit ] key ##word"]
    gold = [*phrases[:2], "[digit] keyword"]
    rows = [{"source": "a b", "target": t, "prediction": p} for t, p in zip(gold, phrases, strict=True)]
    found = scores(write_lines(tmp_path / "odd.jsonl", rows))
    assert (found["gold_phrases"], found["all_f1_at_m"]) == (4, approx(100))


def test_spaces_alone_part_a_kpeval_files_tokens_and_other_texts_are_tokenised(tmp_path):
    text = "Bees like gardens, they say."
    theirs = write_lines(
        tmp_path / "a.jsonl", [{"source": text, "target": "gardens", "prediction": "gardens"}]
    )
    ours = write_lines(tmp_path / "b.jsonl", [{"text": text, "keyphrases": ["gardens"]}])
    assert (scores(theirs)["absent_f1_at_m"], scores(ours, theirs)["present_f1_at_m"]) == (100, 100)


def test_lines_in_another_order_or_a_spreadsheet_give_the_same_scores(file, tmp_path):
    pd.DataFrame([BEES, TIDES]).rename(columns=str.title).to_csv(tmp_path / "turned.csv", index=False)
    expected = scores(file)["all_f1_at_m"]
    assert scores(file, tmp_path / "turned.csv")["all_f1_at_m"] == expected
    assert scores(tmp_path / "turned.csv", file)["all_f1_at_m"] == expected
    with pytest.raises(DatasetError, match="another order"):
        scores(file, write_lines(tmp_path / "mixed.jsonl", [BEES, TIDES | {"source": "another text"}]))


def test_empty_lists_and_empty_gold_count_and_a_long_list_is_read_to_its_end(tmp_path):
    long = " ; ".join([*(f"phrase {number}" for number in range(149)), "honey bees"])
    rows = [BEES | {"prediction": long}, TIDES | {"prediction": ""}, TIDES | {"target": ""}]
    found = scores(write_lines(tmp_path / "odd.jsonl", rows))
    assert (found["documents"], found["all_f1_at_m"]) == (3, f1(1 / 150 / 3, 1 / 3))
    assert ["empty gold" in found["notes"][0], "--top 10" in found["notes"][1]] == [True, True]


def test_a_line_without_its_source_is_never_passed_over_in_silence(tmp_path):
    bare = {key: value for key, value in BEES.items() if key != "source"}
    found = scores(write_lines(tmp_path / "gap.jsonl", [TIDES, bare]))
    assert found["present_f1_at_m"] == f1(2 / 3, 1) and "leave out: 1." in found["notes"][0]
    with pytest.raises(DatasetError, match=r"line 2.*the first does not"):
        scores(write_lines(tmp_path / "first.jsonl", [bare, TIDES]))


def test_gold_without_texts_has_no_present_or_absent_scores():
    found = api.score({"a": ["bees", "wasps"]}, {"a": ["bee"]}, protocol="KPEval", encoder="none")
    assert found["all_f1_at_m"][0] == approx(66.6667) and found["present_f1_at_m"].isna().all()
    assert list(found.tables["ranking"]) == ["Model", "All F1@5", "All F1@M", "Diversity Dup."]
    with pytest.raises(KeyjuryError, match="gallina, kpeval"):
        api.score({"a": ["bees"]}, {"a": ["bee"]}, protocol="meng")


def test_the_interval_of_an_f1_of_means_is_the_bootstraps():
    random = np.random.default_rng(0)
    gold, predicted = random.integers(1, 9, (2, 400))
    hits = random.binomial(np.minimum(gold, predicted), 0.5)
    evaluation = Evaluation("d", "test", "gold", "m", "", Settings(protocol="kpeval"))
    for found, *sizes in zip(hits, predicted, gold, strict=True):
        outcome = Outcome(list(range(1, found + 1)), *sizes)
        evaluation.kpeval.append(Result("", outcome, None, None, None, 0, None))
    draws = random.integers(400, size=(4000, 400))
    precision, recall = (hits / predicted)[draws].mean(axis=1), (hits / gold)[draws].mean(axis=1)
    expected = np.percentile(200 * precision * recall / (precision + recall), [2.5, 97.5])
    assert significance.interval(F1("all", "m").contributions(evaluation)) == approx(expected, abs=0.2)


def test_one_command_prints_a_papers_table(keyjury, file):
    result = keyjury(
        "score", "--protocol", "kpeval", "--gold", file, "--predictions", file, "--format", "latex"
    )
    assert r"\multicolumn{2}{c}{Present} & \multicolumn{2}{c}{Absent}" in result.stdout
    assert "Model & F1@5 & F1@M & F1@5 & F1@M & F1@5 & F1@M & F1 & Dup. & Sim." in result.stdout
    assert "mine & 46.2 & 73.7 & " in result.stdout
    assert "Protocol: KPEval" in result.stdout


@pytest.mark.parametrize(("protocol", "name"), [("kpeval", "KPEval"), ("gallina", "Gallina")])
def test_every_output_of_a_benchmark_names_its_protocol(tmp_path, protocol, name):
    dataset = write_dataset(tmp_path / "set")
    found = api.benchmark(dataset, ["firstphrases", "mprank"], protocol=protocol, out=tmp_path, top=5)
    assert set(found["protocol"]) == {protocol}
    assert all(f"|rules:{protocol}|" in signature for signature in found["signature"])
    assert all(
        f"Protocol: {name}" in (tmp_path / each).read_text() for each in ("results.tex", "report.html")
    )
