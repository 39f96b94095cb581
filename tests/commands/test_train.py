import json
import re

import pytest

from tests.invented_reports import reports, write_dataset


def test_a_trained_folder_is_compared_with_the_old_model_and_extracts(keyjury, tmp_path):
    write_dataset(tmp_path / "reports/train.jsonl", reports(41))
    write_dataset(tmp_path / "reports/test.jsonl", reports(2, skip=40))
    trained = keyjury("train", "jury", tmp_path / "reports", "--out", tmp_path / "model")
    assert trained.returncode == 0, trained.stderr
    assert "Left out, because a test set holds them: reports 1." in trained.stdout
    assert re.search(r"reports +8 +F@10 +[\d.]+ +[\d.]+ +\+[\d.]+ +\S+ to \S+", trained.stdout)

    [unseen] = reports(1, skip=50)
    (tmp_path / "report.txt").write_text(f"{unseen.title}\n\n{unseen.text}")
    listed = keyjury("extract", tmp_path / "report.txt", "--model", tmp_path / "model", "--format", "json")
    assert {each["phrase"] for each in json.loads(listed.stdout)["phrases"][:2]} == set(unseen.equipment)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mprank", "train.jsonl"], "mprank learns nothing from examples"),
        (["jury", "missing.jsonl"], "There is no dataset at"),
        (["jury", "train.jsonl", "--gold", "reader"], "Choose one of: invented"),
        (["jury", "train.jsonl", "--hold-out", "2"], "give a share from 0 to 0.5"),
        (["jury", "broken.zip"], "not a zip file"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_folder(keyjury, tmp_path, arguments, message):
    write_dataset(tmp_path / "train.jsonl", reports(3))
    (tmp_path / "broken.zip").write_text("not a zip")
    model, dataset, *options = arguments
    result = keyjury("train", model, tmp_path / dataset, *options, "--out", tmp_path / "model")
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "model").exists()
