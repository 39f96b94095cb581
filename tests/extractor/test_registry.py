import json
import sys

import pytest

from extractor import ModelError, extract, registry, specs
from tests.extractor.slashed import example, slashed

PLUGIN = '''
from dataclasses import dataclass
from extractor import Keyphrase

@dataclass
class Longest:
    """The longest words."""

    count: int = 1

    def rank(self, document):
        return [Keyphrase(word, len(word)) for word in sorted(document.words, key=len)[::-1][: self.count]]

def first_word(text):
    """The first word."""
    return text.split()[:1]
'''


@pytest.fixture
def plugins(tmp_path, monkeypatch):
    """An installed distribution, as pip would leave it."""
    (tmp_path / "longwords.py").write_text(PLUGIN)
    info = tmp_path / "longwords-1.2.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: longwords\nVersion: 1.2\n")
    points = "longest = longwords:Longest\nbroken = no_such_module:Model\nmprank = longwords:Longest\n"
    (info / "entry_points.txt").write_text(f"[keyjury.models]\n{points}first = longwords:first_word\n")
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("longwords", None)


@pytest.fixture
def folder(tmp_path):
    registry.train("tfidf,min_documents=1", [example("graph/NN"), example("tree/NN")], tmp_path, print)
    return tmp_path


@pytest.mark.parametrize(
    ("spec", "parsed"),
    [
        ("mprank", ("mprank", {})),
        ("my, models/kea , a = 1,b=", ("my, models/kea", {"a": "1", "b": ""})),
        ("http,url=http://host/x?a=1,2&b=3,top=5", ("http", {"url": "http://host/x?a=1,2&b=3", "top": "5"})),
        (r'llm,prompt="Say \"a\", b=c",k=2', ("llm", {"prompt": 'Say "a", b=c', "k": "2"})),
    ],
)
def test_a_spec_is_a_name_and_its_parameters(spec, parsed):
    assert specs.parse(spec) == parsed


def test_a_spec_overrides_defaults_and_foreign_defaults_are_ignored():
    parameters = registry.describe("mprank,alpha=2", alpha=0, profile="paper", beam=5)["parameters"]
    assert parameters == {"profile": "paper", "alpha": 2.0, "threshold": 0.74}


@pytest.mark.slow
@pytest.mark.parametrize("spec", [*(m.name for m in registry.available() if m.ready), "pke:YAKE"])
def test_a_description_survives_json_and_loads_the_same_model_again(spec):
    description = json.loads(json.dumps(registry.describe(spec)))
    assert (description["name"], description["remote"]) == (spec, False)
    assert registry.load(spec, **description["parameters"]) is registry.load(spec)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("textrnak", "Did you mean textrank"),
        ("", "`keyjury models` lists"),
        ("x" * 5000, "no model or trained folder"),
        ("mprank,colour=red", "no parameter 'colour'. Its parameters are: profile, alpha, threshold"),
        ("mprank,alpha=nan", "alpha must be a number"),
        ("mprank,profile=news", "must be study or paper"),
        ("tfidf,folder=elsewhere", "no parameter 'folder'"),
        ("embedrank,mmr=2", "at most 1"),
        ("positionrank,window=1.5", "a whole number"),
        ("pke:Nothing", "Choose one of: .*pke:YAKE"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_spec_is_refused_with_the_remedy(spec, message):
    with pytest.raises(ModelError, match=message):
        registry.describe(spec)


def test_a_plug_in_is_listed_described_and_run(plugins):
    assert registry.ModelInfo("longest", "The longest words.") in registry.available()
    assert registry.describe("longest")["versions"]["longwords"] == "1.2"
    assert registry.load("longest,count=2").rank(slashed("a ccc bb")) == [("ccc", 3), ("bb", 2)]


def test_a_plug_in_may_be_a_function(plugins):
    assert registry.ModelInfo("first", "The first word.") in registry.available()
    assert extract("Bees fly far.", "first") == [("Bees", 1)]


def test_a_plug_in_can_neither_break_the_list_nor_take_a_built_in_name(plugins):
    assert "no_such_module" in next(m.needs for m in registry.available() if m.name == "broken")
    assert "threshold" in registry.describe("mprank")["parameters"]
    with pytest.raises(ModelError, match="Repair or uninstall"):
        registry.load("broken")


def test_training_again_into_a_folder_changes_its_version_and_the_loaded_model(folder):
    def state():
        (phrase,) = registry.load(str(folder)).rank(slashed("graph/NN"))
        return registry.describe(str(folder))["versions"]["trained"], phrase.score

    version, score = state()
    registry.train("tfidf", [example("graph/NN")], folder, print)
    assert state()[0] != version
    assert state()[1] == 0 < score


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.json", '{"format": 99}', "Upgrade keyjury"),
        ("model.json", "[", "damaged"),
        ("model.json", '{"format": 1, "model": "http", "parameters": {}}', "not a trainable model"),
        ("frequencies.npz", "PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_newer_or_damaged_folder_is_refused(folder, file, content, message):
    (folder / file).write_text(content)
    with pytest.raises(ModelError, match=message):
        registry.load(str(folder)).rank(slashed("graph/NN"))


def test_a_model_that_learns_nothing_cannot_be_trained(tmp_path):
    with pytest.raises(ModelError, match="learns nothing"):
        registry.train("mprank", [], tmp_path, print)
