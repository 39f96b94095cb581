import pytest

from extractor.models.jury.acronyms import abbreviates
from extractor.models.jury.candidates import SHORTLIST
from extractor.models.jury.evidence import Evidence
from tests.extractor.models.jury.tagged_text import tagged


def candidates(*sentences):
    document = tagged(*sentences)
    return {document.surface(*each.spans[0]): len(each.spans) for each in Evidence(document).candidates}


def test_every_part_of_a_noun_phrase_that_ends_in_a_noun_is_a_candidate():
    assert set(candidates("an embedded/VBN Markov/NNP chain/NN")) == {
        "embedded Markov",
        "embedded Markov chain",
        "Markov",
        "Markov chain",
        "chain",
    }


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("the quality/NN of/IN service/NN", "quality of service"),
        ("Parkinson/NNP 's/POS disease/NN", "Parkinson 's disease"),
        ("type/NN 2/CD diabetes/NN", "type 2 diabetes"),
        ("the Web/NNP 2.0/CD", "Web 2.0"),
        ("vitamin/NN A/NN", "vitamin A"),
        ("the C++/NNP compiler/NN", "C++"),
        ("machine/NN learning/VBG", "machine learning"),
    ],
)
def test_terms_that_are_more_than_adjectives_and_nouns_are_candidates(sentence, phrase):
    assert phrase in candidates(sentence)


@pytest.mark.parametrize(
    "sentence",
    ["other/JJ ones/NNS", "x/NN y/NN", "www.example.org/NN", "=/NN", "3/CD", "red/JJ", "et/FW al./FW"],
)
def test_fillers_symbols_and_addresses_are_not_candidates(sentence):
    assert candidates(sentence) == {}


def test_a_candidate_stays_within_its_sentence():
    assert set(candidates("sensor/NN", "network/NN")) == {"sensor", "network"}


def test_case_plurals_and_hyphens_do_not_split_a_candidate():
    assert candidates("Real-time/JJ systems/NNS", "real/JJ time/NN system/NN")["Real-time systems"] == 2


def test_a_word_in_title_case_is_the_adjective_that_it_is_elsewhere():
    assert "Personal" not in candidates("Personal/NNP Robots/NNPS", "a personal/JJ touch/NN")


def test_a_long_document_shortlists_its_frequent_phrases_however_late_they_start():
    rare = [f"item{number}/NN" for number in range(2 * SHORTLIST)]
    found = candidates(*rare, *["tidal/JJ turbine/NN"] * 5)
    assert len(found) == SHORTLIST
    assert found["tidal turbine"] == 5


def test_an_acronym_is_paired_with_the_shortest_phrase_that_spells_it():
    document = tagged("a linear/JJ support/NN vector/NN machine/NN ( SVM/NNP )")
    evidence = Evidence(document)
    [pair] = evidence.long_forms.items()
    assert [document.surface(*evidence.candidates[index].spans[0]) for index in pair] == [
        "SVM",
        "support vector machine",
    ]


@pytest.mark.parametrize(
    ("acronym", "phrase", "expected"),
    [("QoS", "quality of service", True), ("HMMs", "hidden Markov models", True), ("USA", "survey", False)],
)
def test_an_acronym_takes_its_letters_from_the_phrase_in_order(acronym, phrase, expected):
    assert abbreviates(acronym, phrase) is expected
