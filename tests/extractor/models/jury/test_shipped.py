import subprocess
import sys
from itertools import islice
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import extractor
from analysis.benchmark import datasets, gallina
from extractor import registry
from extractor.document import Document
from extractor.models.jury.model import SHIPPED
from extractor.phrases import phrase_key
from extractor.tagging import tag
from tests.extractor.models.jury.tagged_text import tagged

SAMPLE = Path(__file__).parents[4] / "fixtures/papers/sample.md"
ABSTRACT = Document.from_paragraphs(
    "In this paper we study how coral bleaching spreads across a reef. Rising sea surface temperature drives "
    "coral bleaching, as Example et al. (2001) showed. The results of our experiments suggest that "
    "ocean acidification slows recovery. Table 2 gives the results for each reef.",
    title="Coral Bleaching under Ocean Acidification",
)


@pytest.fixture(scope="module")
def jury():
    return registry.load("jury")


def test_jury_is_the_default_model():
    assert extractor.extract(ABSTRACT) == extractor.extract(ABSTRACT, "jury")


def test_the_terms_of_an_abstract_from_an_unseen_field_come_first(jury):
    phrases = [phrase.text for phrase in jury.rank(tag(ABSTRACT))]
    assert set(phrases[:2]) == {"coral bleaching", "ocean acidification"}
    assert not {"paper", "results", "experiments", "Table 2", "Example"} & set(phrases)


def test_a_paper_gives_a_long_list_of_distinct_phrases_from_its_text_best_first():
    phrases = extractor.extract(SAMPLE, "jury")
    scores = [phrase.score for phrase in phrases]
    text = " ".join(SAMPLE.read_text(encoding="utf-8").split())
    assert len(phrases) == len({phrase_key(phrase.text) for phrase in phrases}) > 50
    assert scores == sorted(scores, reverse=True)
    assert [phrase.text for phrase in phrases if phrase.text not in text] == []


def test_a_long_document_gives_every_candidate_with_the_frequent_one_first(jury):
    rare = [f"the gene{number}/NN" for number in range(2000)]
    phrases = jury.rank(tagged(*["tidal/JJ turbines/NNS"] * 20, *rare))
    assert phrases[0].text == "tidal turbines"
    assert {phrase.text for phrase in phrases} >= {f"gene{number}" for number in range(2000)}
    assert phrases == sorted(phrases, key=lambda phrase: -phrase.score)


@given(st.lists(st.text(max_size=8) | st.sampled_from(["of", "'s", "(", "SVM", ")", "cell", "2", "-"])))
def test_any_text_gives_phrases_that_occur_in_it(jury, words):
    document = Document.from_paragraphs(" ".join(words))
    assert all(phrase.text in document.text for phrase in jury.rank(tag(document)))


def test_the_shipped_numbers_fit_in_15_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15_000_000


@pytest.mark.slow
def test_ranking_does_not_need_lightgbm():
    code = "import sys, extractor; sys.modules['lightgbm'] = None; print(extractor.extract('A tide.'))"
    assert "tide" in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout


@pytest.mark.corpus
def test_jury_beats_mprank_on_validation_abstracts(jury, shared):
    chosen = list(islice(datasets.load(shared / "datasets/inspec").splits["validation"], 60))
    documents = [tag(example.document) for example in chosen]

    def f_at_10(model):
        lists = ([phrase.text for phrase in model.rank(document)] for document in documents)
        return fmean(gallina.score(phrases, e.gold).f for phrases, e in zip(lists, chosen, strict=True))

    assert f_at_10(jury) > f_at_10(registry.load("mprank")) + 0.05
