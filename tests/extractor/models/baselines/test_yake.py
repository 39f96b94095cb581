from importlib.metadata import version

import pytest
import yake

import keyjury
from extractor import ModelError, registry
from tests.studies import SHORT_TEXT


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("yake", {}),
        (
            "yake,top=7,ngram=2,dedup=0.5,window=2,language=de",
            {"top": 7, "n": 2, "dedup_lim": 0.5, "window_size": 2, "lan": "de"},
        ),
    ],
)
def test_yake_gives_its_librarys_phrases_with_the_best_scored_highest(spec, options):
    expected = yake.KeywordExtractor(**options).extract_keywords(SHORT_TEXT)
    found = keyjury.extract(SHORT_TEXT, spec)
    assert [(text, -score) for text, score in found] == expected
    assert found[0].score > found[-1].score


def test_stop_words_alone_give_no_phrase():
    assert keyjury.extract("It is what it is, and so it was.", "yake") == []


def test_the_librarys_version_is_recorded():
    assert registry.describe("yake")["versions"]["yake"] == version("yake")


@pytest.mark.parametrize("parameter", ["top=0", "ngram=0", "dedup=2", "language=german"])
def test_a_senseless_parameter_is_refused_by_name(parameter):
    with pytest.raises(ModelError, match=parameter.partition("=")[0]):
        registry.describe(f"yake,{parameter}")
