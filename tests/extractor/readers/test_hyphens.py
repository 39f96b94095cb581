import pytest

from extractor.readers.hyphens import LineJoiner


def joined(text, elsewhere=""):
    return LineJoiner(f"{elsewhere}\n\n{text}").join(text)


@pytest.mark.parametrize(
    "word",
    [
        "in-tervention",
        "arti-cles",
        "there-fore",
        "work-flow",
        "optimi-sation",
        "phospho-rylation",
        "paralleliz-able",
        "INTRO-DUCTION",
        "sub-graph",
        "non-sense",
        "Trace-monkey's",
    ],
)
def test_a_hyphen_that_only_broke_a_word_goes(word):
    assert joined(word.replace("-", "-\n"), elsewhere="Tracemonkey") == word.replace("-", "")


@pytest.mark.parametrize(
    "text",
    [
        "user-\nspecified",
        "COVID-\n19",
        "α-\nsynuclein",
        "out-\nof-print",
        "out-of-\nprint",
        "state-of-\nthe-art",
        "GPU-\nbased",
        "non-\nEnglish",
        "semi-\nautomatically",
        "well-\nknown",
        "high-\nlevel",
        "p53-\ndependent",
        "long-\nterm",
        "real-\ntime",
        "self-\nsupervised",
        "and/\nor",
        "1990–\n1995",
        "https://example.org/some-\nthing",
    ],
)
def test_a_real_hyphen_stays(text):
    assert joined(text) == text.replace("\n", "")


@pytest.mark.parametrize("spelling", ["run-time", "runtime"])
def test_the_documents_own_spelling_decides(spelling):
    assert joined("the run-\ntime", elsewhere=f"Both {spelling}s matter.") == f"the {spelling}"


def test_a_suspended_hyphen_keeps_its_space():
    assert joined("pre-\nand post-test") == "pre- and post-test"


def test_a_dash_between_spaces_is_no_hyphen():
    assert joined("one -\ntwo") == "one - two"


def test_a_soft_hyphen_always_goes():
    assert joined("high\xad\nlevel") == "highlevel"
