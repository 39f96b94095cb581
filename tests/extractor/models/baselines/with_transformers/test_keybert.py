from importlib.metadata import version

import pytest

import keyjury
from extractor import registry
from tests.studies import SHORT_TEXT


@pytest.fixture(scope="module")
def library():
    from keybert import KeyBERT

    return KeyBERT()


@pytest.mark.parametrize(
    ("spec", "options"),
    [
        ("keybert", {}),
        (
            "keybert,top=10,ngram=2,diversity=0.7",
            {"top_n": 10, "keyphrase_ngram_range": (1, 2), "use_mmr": True, "diversity": 0.7},
        ),
    ],
)
def test_keybert_gives_its_librarys_phrases_and_scores(library, spec, options):
    found = keyjury.extract(SHORT_TEXT, spec)
    assert found == library.extract_keywords(SHORT_TEXT, **options)
    assert found == sorted(found, key=lambda phrase: -phrase.score)


def test_words_beyond_the_encoders_window_are_still_candidates():
    assert [phrase.text for phrase in keyjury.extract("It is so. " * 200 + "Turbines.", "keybert")] == [
        "turbines"
    ]


def test_stop_words_alone_give_no_phrase():
    assert keyjury.extract("It is what it is, and so it was.", "keybert") == []


def test_the_libraries_and_the_encoders_commit_are_recorded():
    versions = registry.describe("keybert")["versions"]
    assert versions["embeddings"] == "1110a243fdf4"
    for library in "keybert", "sentence-transformers", "transformers":
        assert versions[library] == version(library)
