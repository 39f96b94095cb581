import numpy as np
import pytest

from extractor.document import Document
from extractor.models.jury.evidence import Evidence
from extractor.models.jury.listing import list_phrases
from extractor.models.jury.words import phrase_stems
from extractor.tagging import tag
from tests.extractor.models.jury.tagged_text import tagged


def listed(document, *order):
    """What becomes of the phrases in `order`, when they are ranked in that order above all others."""
    evidence = Evidence(document)
    wanted = [phrase_stems(phrase) for phrase in order]
    assert set(wanted) <= {each.stems for each in evidence.candidates}
    scores = [len(wanted) - wanted.index(c.stems) if c.stems in wanted else -1 for c in evidence.candidates]
    return [phrase.text for phrase in list_phrases(evidence, np.array(scores)) if phrase.score > 0.5]


def test_a_phrase_is_worded_as_in_running_text_not_as_in_the_title():
    document = tag(Document.from_paragraphs("We compare the Markov chains.", title="On Markov Chains"))
    assert listed(document, "markov chain") == ["Markov chains"]


def test_the_most_frequent_wording_is_shown():
    document = tagged("a sensor/NN", "the sensors/NNS", "all sensors/NNS")
    assert listed(document, "sensor") == ["sensors"]


@pytest.mark.parametrize(
    ("sentences", "kept", "repeat"),
    [
        (["hidden/JJ Markov/NNP model/NN ( HMM/NNP )"], "hidden Markov model", "HMM"),
        (["hidden/JJ Markov/NNP model/NN ( HMM/NNP )"], "HMM", "hidden Markov model"),
        (["a gene/NN bank/NN", "the genebanks/NNS"], "gene bank", "genebanks"),
        (["a search/NN cost/NN", "the cost/NN of/IN search/NN"], "search cost", "cost of search"),
        (["an interval/NN division/NN method/NN"], "interval division", "interval division method"),
        (["a safe/JJ ship/NN route/NN", "a safe/JJ ship/NN route/NN"], "safe ship route", "safe ship"),
        (["a safe/JJ ship/NN route/NN"], "safe ship route", "ship"),
        (["a route/NN search/NN", "a route/NN search/NN method/NN"], "route search", "route search method"),
        (["big/JJ language/NN models/NNS ( LMs/NNS )", "big/JJ LMs/NNS"], "big language models", "big LMs"),
    ],
)
def test_a_near_duplicate_of_a_better_phrase_is_dropped(sentences, kept, repeat):
    assert listed(tagged(*sentences), kept, repeat) == [kept]


def test_a_common_word_falls_behind_when_it_is_part_of_a_better_phrase():
    document = tagged("a language/NN model/NN", "the language/NN", "a parrot/NN")
    evidence = Evidence(document)
    scores = {"language model": 3, "language": 2.5, "parrot": 2, "model": -5}
    ranked = list_phrases(
        evidence, np.array([scores[document.surface(*c.spans[0])] for c in evidence.candidates])
    )
    assert [phrase.text for phrase in ranked[:3]] == ["language model", "parrot", "language"]


def test_a_part_that_also_stands_alone_is_a_phrase_of_its_own():
    document = tagged("a Kalman/NNP filter/NN", "an extended/JJ Kalman/NNP filter/NN")
    assert len(listed(document, "extended Kalman filter", "Kalman filter")) == 2


@pytest.mark.parametrize(
    ("sentences", "phrase"),
    [
        (["this paper/NN"], "paper"),
        (["our experimental/JJ results/NNS"], "experimental results"),
        (["the proposed/VBN method/NN"], "proposed method"),
        (["see Figure/NNP 3/CD"], "Figure 3"),
        (["as Surname/NNP et al. showed"], "Surname"),
        (["by Surname/NNP and Coauthor/NNP ( 1999/CD )"], "Surname"),
        (["by Surname/NNP and Coauthor/NNP , 1999/CD"], "Coauthor"),
        (["a graph/NN G/NN", "in G/NN"], "graph G"),
        (["let x1/NN be"], "x1"),
        (["for xi/NN"], "xi"),
        (["all k/NN nodes/NNS", "for k/NN"], "k nodes"),
        (["in Section/NNP IV/NNP"], "Section IV"),
        (["on July/NNP 27/CD"], "July 27"),
        (["We thank Colleague/NNP One/NNP"], "Colleague One"),
        (["a wire/NN carrying/VBG the current/NN"], "wire carrying"),
    ],
)
def test_boilerplate_cited_authors_and_bits_of_formulas_are_dropped(sentences, phrase):
    assert listed(tagged(*sentences), phrase) == []


@pytest.mark.parametrize(
    ("sentences", "phrase"),
    [
        (["a hash/NN table/NN"], "hash table"),
        (["of vitamin/NN D/NN"], "vitamin D"),
        (["the p53/NN"], "p53"),
        (["in AI/NNP"], "AI"),
        (["the page/NN table/NN"], "page table"),
        (["Bloom/NNP ( 1970/CD )", "a Bloom/NNP filter/NN"], "Bloom filter"),
    ],
)
def test_terms_that_look_like_them_are_kept(sentences, phrase):
    assert listed(tagged(*sentences), phrase) == [phrase]
