import json
import random
import subprocess
import sys
import tracemalloc
from dataclasses import replace

import pytest

from extractor.document import Document
from extractor.errors import ModelError
from extractor.models.neural.rnn import CopyRNN, CorrRNN
from extractor.models.neural.sizes import preset_for
from extractor.protocol import Example
from tests.extractor.models.neural.task import FILLER, examples, phrases


def train(model, folder, data=None):
    messages = []
    replace(model, device="cpu").train(examples(60) if data is None else data, folder, messages.append)
    return "\n".join(messages)


def weights(folder):
    return (folder / "weights.safetensors").read_bytes()


def held_out_losses(folder):
    return [check["held_out_loss"] for check in json.loads((folder / "training.json").read_text())["curve"]]


@pytest.mark.parametrize("model", [CopyRNN, CorrRNN])
def test_an_interrupted_training_resumes_to_the_same_weights(tmp_path, model):
    def interrupt(message):
        if message.startswith("Epoch 2.00"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        model(epochs=4, device="cpu").train(examples(60), tmp_path / "broken", interrupt)
    assert "Resuming from the checkpoint: Epoch 2.00" in train(model(epochs=4), tmp_path / "broken")
    train(model(epochs=4), tmp_path / "whole")
    assert weights(tmp_path / "broken") == weights(tmp_path / "whole")
    assert {path.name for path in (tmp_path / "broken").iterdir()} == {"training.json", "weights.safetensors"}


def test_a_time_limit_leaves_usable_weights_and_resumes_within_the_epoch(tmp_path):
    assert "Out of time" in train(CopyRNN(epochs=2, minutes=1e-9), tmp_path / "broken")
    assert phrases(CopyRNN(tmp_path / "broken"), "about narwhal ,")
    assert "step 1 of 8" in train(CopyRNN(epochs=2), tmp_path / "broken")
    train(CopyRNN(epochs=2), tmp_path / "whole")
    assert weights(tmp_path / "broken") == weights(tmp_path / "whole")


def test_a_checkpoint_of_other_data_is_refused_and_kept(tmp_path):
    train(CopyRNN(epochs=2, minutes=1e-9), tmp_path)
    with pytest.raises(ModelError, match="unfinished training that differs in: data"):
        train(CopyRNN(epochs=2), tmp_path, examples(60, seed=1))
    assert "Resuming" in train(CopyRNN(epochs=2), tmp_path)


def test_the_order_of_records_and_exact_repeats_do_not_matter_but_the_seed_does(tmp_path):
    train(CopyRNN(epochs=1), tmp_path / "plain")
    train(CopyRNN(epochs=1), tmp_path / "reordered", list(examples(60))[::-1] * 2)
    train(CopyRNN(epochs=1, seed=1), tmp_path / "seeded")
    assert weights(tmp_path / "plain") == weights(tmp_path / "reordered") != weights(tmp_path / "seeded")


def test_stops_early_when_there_is_nothing_to_learn_but_the_training_set(tmp_path):
    draw = random.Random(0)
    noise = [replace(example, gold=((" ".join(draw.sample(FILLER, 3)),),)) for example in examples(30)]
    assert "Stopped early" in train(CopyRNN(epochs=200, patience=2, learning_rate=0.05), tmp_path, noise)
    losses = held_out_losses(tmp_path)
    assert len(losses) < 200
    assert losses[-3] == min(losses)


def test_corrrnn_can_start_where_a_trained_copyrnn_ended(tmp_path, trained):
    start = CorrRNN(start=str(trained[CopyRNN]), epochs=1, records=16, learning_rate=1e-9)
    assert "on 16 records" in train(start, tmp_path, examples(900))
    assert held_out_losses(tmp_path) == [pytest.approx(min(held_out_losses(trained[CopyRNN])), rel=1e-4)]


def test_training_a_trained_folder_goes_on_from_its_weights(tmp_path, trained):
    train(CopyRNN(trained[CopyRNN], epochs=1, learning_rate=1e-4), tmp_path)
    assert phrases(CopyRNN(tmp_path), "we show about narwhal , that purring")[0] in (
        "narwhal",
        "feline studies",
    )
    assert held_out_losses(tmp_path)[0] < 2


def test_the_text_of_the_records_is_not_held_in_memory(tmp_path):
    from extractor.models.neural.corpus import Corpus

    long = (Example(str(n), Document.from_paragraphs(f"{n} {'x' * 10_000}"), (("x",),)) for n in range(2000))
    tracemalloc.start()
    with (tmp_path / "spool").open("w+b") as spool:
        corpus = Corpus(long, spool, 400, print)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert len({corpus[number].passage.words[0] for number in range(2000)}) == 2000
    assert peak < 2_000_000  # the text takes 20 MB


def test_stemmed_gold_is_not_learned(tmp_path):
    with pytest.raises(ModelError, match="unstemmed keyphrases"):
        train(CopyRNN(), tmp_path, [replace(example, stemmed=True) for example in examples(20)])


def test_the_default_size_follows_the_data():
    assert [preset_for(records) for records in (500, 23_000, 530_000)] == ["tiny", "small", "large"]


def test_the_papers_preset_trains_without_hints(tmp_path):
    train(CopyRNN(preset="paper", epochs=1), tmp_path, examples(10))
    shape = json.loads((tmp_path / "training.json").read_text())["recipe"]["shape"]
    assert (shape["embedding"], shape["encoder"], shape["hints"]) == (150, 300, False)
    assert phrases(CopyRNN(tmp_path, beam=5), "about narwhal ,")


@pytest.mark.parametrize(
    "parameters", [{"beam": 0}, {"epochs": -1}, {"preset": "huge"}, {"seed": -1}, {"dropout": 1}]
)
def test_a_bad_parameter_is_named(parameters):
    with pytest.raises(ModelError, match=next(iter(parameters))):
        CopyRNN(**parameters)


def test_an_unknown_device_is_refused(tmp_path):
    with pytest.raises(ModelError, match="device=cpu"):
        CopyRNN(device="abacus").train(examples(20), tmp_path, print)


def test_an_untrained_model_says_how_to_train_it():
    with pytest.raises(ModelError, match="keyjury train corrrnn"):
        phrases(CorrRNN(), "about narwhal ,")


@pytest.mark.parametrize(
    ("damage", "refusal"),
    [
        (lambda content: content[:1000], "missing or damaged"),
        (lambda content: content.replace(b'encoder\\": 48', b'encoder\\": 49'), "missing or damaged"),
        (lambda content: content.replace(b'format\\": 1', b'format\\": 2'), "newer keyjury"),
    ],
)
def test_damaged_or_newer_weights_are_refused(tmp_path, trained, damage, refusal):
    (tmp_path / "weights.safetensors").write_bytes(damage(weights(trained[CopyRNN])))
    with pytest.raises(ModelError, match=refusal):
        phrases(CopyRNN(tmp_path), "about narwhal ,")


def test_without_pytorch_the_model_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelError, match=r"keyjury\[neural\]"):
        CopyRNN()


def test_listing_and_describing_the_models_does_not_import_pytorch(pytestconfig):
    script = (
        "import sys; from extractor import registry; registry.available(); registry.describe('corrrnn'); "
        "print('torch' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, capture_output=True)
    assert run.stdout.strip() == b"False"
