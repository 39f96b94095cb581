import csv
import json
import shutil

import pytest
from django.core.management import call_command

from extractor.models.neural.rnn import CorrRNN
from extractor.trained import write_manifest
from tests.extractor.models.neural.task import examples
from tests.studies import make_participant, make_review, make_study

TEXT = "we show that the new method works well about narwhal , in most cases purring"


def write(path, records):
    path.parent.mkdir(exist_ok=True)
    lines = (
        {"id": e.id, "title": "", "text": e.document.text, "keyphrases": {"author": [g[0] for g in e.gold]}}
        for e in records
    )
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_folder_from_keyjury_train_works_in_extract_and_benchmark(tmp_path, capsys):
    task, model, results = tmp_path / "kp20k", str(tmp_path / "model"), tmp_path / "results"
    write(task / "train.jsonl", examples(305))
    write(task / "test.jsonl", list(examples(310))[300:])
    call_command("train", "copyrnn,epochs=3", str(task), "--out", model)
    printed = capsys.readouterr()
    assert "a test set holds them: kp20k 5" in printed.out
    assert "held-out loss" in printed.err

    (tmp_path / "paper.txt").write_text(TEXT)
    call_command("extract", str(tmp_path / "paper.txt"), "--model", model, "--top", "5", "--format", "json")
    assert "narwhal" in [each["phrase"] for each in json.loads(capsys.readouterr().out)["phrases"]]

    call_command("benchmark", str(task), "--model", model, "--jobs", "1", "--out", str(results))
    [row] = csv.DictReader((results / "results.csv").read_text("utf-8-sig").splitlines())
    assert float(row["f_at_10"]) > 30  # finding just the two copied phrases of three gives 30.8
    assert row["published_f_at_10"] == "25.4"  # CopyRNN on the dataset of this name, in Gallina et al.


@pytest.mark.django_db
def test_a_trained_folder_puts_an_absent_phrase_before_a_judge(trained, tmp_path):
    folder = shutil.copytree(trained[CorrRNN], tmp_path / "model")
    write_manifest(folder, "corrrnn", {"beam": 5, "rounds": 2})
    review = make_review(make_participant(make_study(extractors=[str(folder)])), TEXT)
    occurrences = {item.phrase.text: item.phrase.occurrences for item in review.items.all()}
    assert (occurrences["narwhal"], occurrences["feline studies"]) == (1, 0)
