import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractor.phrases import locate, phrase_key


@pytest.mark.parametrize(
    "spellings",
    [
        ("Cell cycle", "cell-cycles", "CELL  CYCLE", "cell–cycle"),
        ("query", "queries"),
        ("approach", "approaches"),
        ("cache", "caches"),
        ("database", "databases"),
        ("virus", "viruses"),
        ("cause", "causes"),
        ("bias", "biases"),
        ("class", "classes"),
        ("movie", "movies"),
        ("analysis", "analyses"),
        ("matrix", "matrices"),
        ("GPU", "GPUs", "gpus"),
        ("LM", "LMs"),
        ("Crohn's disease", "Crohn’s disease"),
        ("café", "cafe\u0301"),
    ],
)
def test_case_hyphens_and_plurals_are_pooled(spellings):
    assert len({phrase_key(spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    "phrases",
    [
        ("α-synuclein", "β-synuclein", "synuclein"),
        ("p53", "p63", "IL-1", "IL-12", "IL-1-2"),
        ("C", "C++", "C#"),
        ("CD4", "CD4+"),
        ("organ", "organization", "organic"),
        ("learning", "learn"),
        ("news", "new", "AIDS", "aid", "DNS", "DN", "HTTPS", "HTTP"),
    ],
)
def test_anything_else_stays_distinct(phrases):
    assert len({phrase_key(phrase) for phrase in phrases}) == len(phrases)


def found(text, *phrases):
    return {key: [text[start:end] for start, end in spans] for key, spans in locate(text, phrases).items()}


def test_every_spelling_is_located_even_inside_a_longer_phrase():
    assert found("Neural networks and a neural-network model", "neural network", "network", "graph") == {
        "neural network": ["Neural networks", "neural-network"],
        "network": ["networks", "network"],
        "graph": [],
    }


def test_a_phrase_is_not_located_inside_a_word_or_across_blocks():
    text = "C++ or C, an organization's face\n\nrecognition"
    assert found(text, "C", "C++", "organ", "face recognition") == {
        "c": ["C"], "c++": ["C++"], "organ": [], "face recognition": []
    }  # fmt: skip


@given(st.lists(st.sampled_from(["İ", "ß", "Nets", "U.S.", "α-β", "C#", "(", "😀", "x’s"]), min_size=3))
def test_any_stretch_of_words_is_located_at_its_own_offsets(words):
    phrase = " ".join(words[1:3])
    start = len(words[0]) + 1
    assert (start, start + len(phrase)) in locate(" ".join(words), [phrase])[phrase_key(phrase)]
