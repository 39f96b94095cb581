from dataclasses import replace
from math import log2

import pytest
from sklearn.naive_bayes import MultinomialNB
from sklearn.preprocessing import minmax_scale

from extractor import ModelError, registry
from extractor.models import frequencies
from extractor.models.frequencies import DocumentFrequencies
from extractor.models.ngrams import phrase_hashes
from tests.extractor.slashed import example, slashed

COLLECTION = [
    example("graphs/NNS , trees/NNS , graph/NN , nodes/NNS", "Graphs"),
    example("tree/NN , leaf/NN , root/NN , leaf/NN", "leaf", "absent"),
    example("tree/NN , cycle/NN , node/NN", "cycle"),
]
# For each phrase of the collection: frequency × log2(3 / documents), first position, and whether it is gold.
ROWS = [
    [(2 * log2(3), 0, 1), (0, 2, 0), (log2(3 / 2), 6, 0)],
    [(0, 0, 0), (2 * log2(3), 2, 1), (log2(3), 4, 0)],
    [(0, 0, 0), (log2(3), 2, 1), (log2(3 / 2), 4, 0)],
]


@pytest.fixture
def trained(tmp_path):
    def train(spec, examples=COLLECTION):
        registry.train(spec, examples, tmp_path, print)
        return registry.load(str(tmp_path))

    return train


def scaled(rows):
    return minmax_scale([row[:2] for row in rows]).tolist()


def probabilities(documents, rows):
    """Kea on the phrases of `documents`, by scikit-learn."""
    features = [vector for document in documents for vector in scaled(document)]
    labels = [row[2] for document in documents for row in document]
    return MultinomialNB().fit(features, labels).predict_proba(scaled(rows))[:, 1].tolist()


def test_document_frequencies_count_plain_sequences_within_sentences(monkeypatch):
    monkeypatch.setattr(frequencies, "_MIN_PENDING", 0)  # so that each document is merged into the table
    texts = ["neural nets of neural nets", "neural | net", "neural , net of x", "a1 a2 a3 a4 a5 a6"]
    table = DocumentFrequencies.count(map(slashed, texts))
    expected = {
        "neural": 3,
        "neural net": 1,
        "net of": 2,
        "of": 0,
        "a1 a2 a3 a4 a5": 1,
        "a1 a2 a3 a4 a5 a6": 0,
    }
    counts = table.counts_of(phrase_hashes([phrase.split() for phrase in expected]))
    assert dict(zip(expected, counts, strict=True)) == expected


def test_tfidf_counts_a_new_document_into_the_collection(trained):
    ranking = trained("tfidf").rank(slashed("tree/NN of node/NN of path/NN of node/NN"))
    assert dict(ranking) == pytest.approx({"path": log2(4), "node": 2 * log2(4 / 3), "tree": 0})


def test_tfidf_leaves_a_training_document_out(trained):
    ranking = trained("tfidf,leave_one_out=true").rank(COLLECTION[2].tagged)
    assert dict(ranking) == pytest.approx({"cycle": log2(3), "node": log2(3 / 2), "tree": 0})


def test_pruned_phrases_count_as_unseen(trained):
    assert trained("tfidf,min_documents=3").rank(slashed("node/NN")) == [("node", 2)]


def in_order_of(text, ranking):
    return [score for _, score in sorted(ranking, key=lambda phrase: text.index(phrase.text))]


def test_kea_equals_scikit_learns_naive_bayes(trained):
    text = "tree/NN of node/NN of path/NN"
    expected = probabilities(ROWS, [(0, 0), (log2(4 / 3), 2), (log2(4), 4)])
    assert in_order_of(text, trained("kea").rank(slashed(text))) == pytest.approx(expected)


def test_kea_does_not_learn_from_the_document_that_it_leaves_out(trained):
    ranking = trained("kea,leave_one_out=true").rank(COLLECTION[2].tagged)
    assert in_order_of(COLLECTION[2].id, ranking) == pytest.approx(probabilities(ROWS[:2], ROWS[2]))


def test_kea_takes_no_unjudged_phrase_for_a_rejected_one(trained):
    judged = [replace(each, rejected=("tree",)) for each in COLLECTION]
    assert trained("kea", judged).rank(slashed("path/NN")) == [("path", 0.5)]  # three of each


@pytest.mark.parametrize(
    ("spec", "examples", "message"),
    [("tfidf", [], "no documents"), ("kea", [example("tree/NN", "absent"), example("")], "no gold phrase")],
)
def test_training_with_nothing_to_learn_is_refused(trained, spec, examples, message):
    with pytest.raises(ModelError, match=message):
        trained(spec, examples)


@pytest.mark.parametrize("model", ["tfidf", "kea"])
def test_the_shipped_statistics_know_everyday_words(model):
    ranking = registry.load(model).rank(slashed("way/NN of paper/NN of ontology/NN of results/NNS"))
    assert [p.text for p in ranking].index("ontology") < [p.text for p in ranking].index("paper")
