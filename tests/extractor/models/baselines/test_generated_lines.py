import pytest

from extractor.models.baselines.generating import split


@pytest.mark.parametrize(
    "line",
    [
        "tidal power;rotor blades;",
        " tidal power ; rotor  blades",
        "tidal power, rotor blades",
        "tidal power<sep>rotor blades",
        "tidal power [SEP] rotor blades",
        "tidal power ; <peos> rotor blades",
        "tidal power; rotor blades; Tidal Power; -",
    ],
)
def test_each_usual_separator_is_understood(line):
    assert split(line) == ["tidal power", "rotor blades"]


@pytest.mark.parametrize(
    ("line", "phrases"),
    [
        ("Paris, Texas; film", ["Paris, Texas", "film"]),
        ("Paris, Texas;", ["Paris, Texas"]),
        ("1,3-butadiene, rubber", ["1,3-butadiene", "rubber"]),
    ],
)
def test_a_comma_may_belong_to_a_phrase(line, phrases):
    assert split(line) == phrases


def test_a_given_separator_is_the_only_one():
    assert split("a; b | c, d", separator="|") == ["a; b", "c, d"]


@pytest.mark.parametrize("line", ["tidal power; keyphrase ext", "tidal power;", "tidal power, keyphrase ext"])
def test_a_line_that_was_cut_off_keeps_its_whole_phrases(line):
    assert split(line, is_cut=True) == ["tidal power"]
