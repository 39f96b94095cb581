import pytest

from extractor.candidates import select
from extractor.document import Document
from extractor.phrases import locate
from extractor.tagging import tag
from tests.extractor.slashed import slashed


def texts(text, profile):
    return [candidate.text for candidate in select(slashed(text), profile)]


@pytest.mark.parametrize("profile", ["paper", "study"])
def test_candidates_are_maximal_runs_of_adjectives_then_nouns_within_a_sentence(profile):
    text = "large/JJ sparse/JJ graph/NN model/NN fast/JJ code/NN is good/JJ | test/NN | case/NN"
    assert texts(text, profile) == ["large sparse graph model", "fast code", "test", "case"]


@pytest.mark.parametrize(
    "run",
    ["other/JJ models/NNS", "vitamin/NN D/NN", "C++/NNP code/NN", "AI/NNP", "big/JJ " * 5 + "graph/NN"],
)
def test_the_paper_profile_drops_and_never_trims(run):
    assert texts(run, "paper") == []


def test_only_the_paper_profile_merges_by_stems():
    text = "organ/NN of organization/NN of organs/NNS"
    (merged,) = select(slashed(text), "paper")
    assert (merged.text, merged.stems, merged.spans) == ("organ", ("organ",), [(0, 1), (2, 3), (4, 5)])
    assert [(c.text, c.frequency) for c in select(slashed(text))] == [("organ", 2), ("organization", 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("several/JJ other/JJ graph/NN models/NNS", ["graph models"]),
        ("a/DT distributed/VBN system/NN", ["distributed system"]),
        ("the/DT proposed/VBN method/NN", ["method"]),
        ("has/VBZ distributed/VBN leaflets/NNS", ["leaflets"]),
        ("type/NN 2/CD diabetes/NN and vitamin/NN A/DT", ["type 2 diabetes", "vitamin A"]),
        ("graph/NN G/NN of node/NN v/NN of p_h/NN of x/NN", ["graph", "node"]),
        ("Figure/NNP 2/CD of Fig./NNP of et/NNP al./NNP of www.example.org/NN", []),
        ("AI/NNP of IT/NNP of T/NN cells/NNS", ["AI", "IT", "T cells"]),
    ],
)
def test_the_study_profile_gives_phrases_that_people_would_write(text, expected):
    assert texts(text, "study") == expected


def test_a_phrase_is_shown_as_in_running_text_and_not_as_in_a_heading():
    document = Document.from_paragraphs("Neural networks learn. We like neural networks.", "Neural Networks")
    (candidate,) = select(tag(document))
    assert (candidate.text, candidate.frequency, candidate.first) == ("neural networks", 3, 0)


def test_technical_terms_come_through_whole_and_can_be_found_again():
    document = Document.from_paragraphs(
        "Patients with COVID-19 are given vitamin D. We study p53, α-synuclein and β-synuclein in "
        'Parkinson’s disease. We wrote it in C++ and C#, from a book that is "out-of-print".'
    )
    phrases = [candidate.text for candidate in select(tag(document))]
    terms = "COVID-19|vitamin D|p53|α-synuclein|β-synuclein|Parkinson’s disease|C++|C#|out-of-print"
    assert set(terms.split("|")) <= set(phrases)
    assert all(locate(document.text, phrases).values())
