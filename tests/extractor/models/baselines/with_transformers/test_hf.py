from importlib.metadata import version

import pytest

import keyjury
from extractor import Document, ModelError, extraction, registry
from tests.extractor.models.baselines.with_transformers.tiny import FILLER, TEXT, WINDOW, altered

WRITTEN = ["tidal turbines", "rotor blades", "marine energy"]
MARKED = {"Tidal turbines", "rotor blades"}


def phrases(model, parameters="", text=TEXT):
    return [phrase.text for phrase in keyjury.extract(text, f"hf:{model}{parameters}")]


@pytest.mark.parametrize("beam", [1, 3])
def test_a_generator_gives_what_transformers_writes_even_where_the_separator_is_special(generator, beam):
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(generator)
    ids = tokenizer(TEXT, return_tensors="pt").input_ids
    written = AutoModelForSeq2SeqLM.from_pretrained(generator).generate(ids, num_beams=beam)
    assert tokenizer.decode(written[0]) == "[CLS] {} <sep> {} ; {} [SEP]".format(*WRITTEN)
    assert phrases(generator, f",beam={beam}") == WRITTEN


def test_a_generator_reads_the_opening_of_a_text_beyond_its_window(generator):
    assert phrases(generator, text=f"{TEXT} {FILLER * WINDOW}") == WRITTEN


def test_a_phrase_that_the_limit_cut_off_is_dropped(generator, tmp_path):
    assert phrases(generator, ",max_new_tokens=6") == ["tidal turbines"]
    limited = altered(generator, tmp_path / "model", "generation_config.json", max_length=7)
    assert phrases(limited) == ["tidal turbines"]


def test_a_generator_that_writes_past_its_positions_is_refused_in_words(generator, tmp_path):
    endless = altered(generator, tmp_path / "model", "generation_config.json", min_length=2 * WINDOW)
    with pytest.raises(ModelError, match="failed on this document"):
        phrases(endless, f",max_new_tokens={2 * WINDOW}")


def test_a_classifier_gives_the_pipelines_spans_with_the_surest_first(classifier):
    from transformers import pipeline

    spans = pipeline("token-classification", str(classifier), aggregation_strategy="first")(TEXT)
    expected = [(TEXT[span["start"] : span["end"]], span["score"]) for span in spans]
    found = keyjury.extract(TEXT, f"hf:{classifier}")
    assert found == sorted(expected, key=lambda pair: -pair[1])
    assert {phrase.text for phrase in found} == MARKED


def test_sub_words_are_merged_unless_asked_otherwise(classifier):
    assert set(phrases(classifier, ",merge=simple")) == {"Tidal turb", "rotor blades"}


def test_a_classifier_reads_all_of_a_long_text_and_gives_each_phrase_once(classifier):
    text = f"{'Rotor blades. ' * WINDOW}{FILLER * WINDOW}Tidal turbines."
    assert sorted(phrases(classifier, text=text)) == ["Rotor blades", "Tidal turbines"]


@pytest.mark.parametrize("labels", [("B", "I", "O"), ("b_kp", "i_kp", "o"), ("B-KP", "E-KP", "O")])
def test_other_names_for_the_labels_are_understood(classifier, tmp_path, labels):
    model = altered(classifier, tmp_path / "model", id2label=dict(enumerate(labels)))
    assert set(phrases(model, text="Tidal turbines rotor blades need inspection.")) == MARKED


def test_labels_that_say_nothing_must_be_explained(classifier, tmp_path):
    model = altered(classifier, tmp_path / "model", id2label={at: f"LABEL_{at}" for at in range(3)})
    with pytest.raises(ModelError, match="labels=B,I,O"):
        registry.describe(f"hf:{model}")
    assert set(phrases(model, ",labels=B,I,O")) == MARKED


def test_an_empty_text_gives_no_phrase(generator, classifier):
    for model in generator, classifier:
        assert extraction.rank(Document("", ()), registry.load(f"hf:{model}")) == []


def test_the_signature_follows_the_library_and_the_folders_content(classifier, tmp_path):
    copy = altered(classifier, tmp_path / "model")
    before = registry.describe(f"hf:{copy}")["versions"]
    assert before["transformers"] == version("transformers")
    with (copy / "model.safetensors").open("ab") as weights:
        weights.write(b"0")
    assert registry.describe(f"hf:{copy}")["versions"]["revision"] != before["revision"]


def test_code_that_comes_with_a_model_is_not_run(classifier, tmp_path):
    classes = {"AutoConfig": "own.Config", "AutoModelForTokenClassification": "own.Model"}
    model = altered(classifier, tmp_path / "model", model_type="own", auto_map=classes)
    (model / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(ModelError, match="runs no code"):
        phrases(model)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("file", "message"), [("*.safetensors", "cannot be loaded"), ("token*", "tokenizer")]
)
def test_a_folder_that_lacks_a_part_is_refused(classifier, tmp_path, file, message):
    model = altered(classifier, tmp_path / "model")
    for part in model.glob(file):
        part.unlink()
    with pytest.raises(ModelError, match=message):
        phrases(model)


def test_what_cannot_work_is_refused_before_any_weights_are_read(generator, classifier, tmp_path):
    other = altered(generator, tmp_path / "other", architectures=["BartForSequenceClassification"])
    for spec, message in {
        "hf:": "Write hf:NAME",
        "hf:./missing": "no folder",
        f"hf:{tmp_path}": "no config.json",
        f"hf:{other}": "generator or a token classifier",
        f"hf:{classifier},beam=2": "no beam",
        f"hf:{generator},beam=0": "at least 1",
    }.items():
        with pytest.raises(ModelError, match=message):
            registry.describe(spec)
