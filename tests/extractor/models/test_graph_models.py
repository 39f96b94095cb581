"""Each graph is built here edge by edge, as the papers describe it, and ranked by NetworkX."""

import math
import random
from itertools import combinations, product

import networkx as nx
import pytest
from scipy.cluster.hierarchy import fcluster, linkage

from extractor import registry
from extractor.candidates import select
from extractor.models.mprank import graph, topics
from tests.extractor.slashed import slashed

WORDS = [*(f"noun{n}/NN" for n in range(25)), *(f"adj{n}/JJ" for n in range(5)), *["of"] * 20, "|"]


@pytest.fixture(params=range(3))
def document(request):
    return slashed(" ".join(random.Random(request.param).choices(WORDS, k=250)) + " of solo/NN of")


def scores(name, document):
    return pytest.approx(dict(registry.load(name, profile="paper").rank(document)), abs=1e-10)


def content_words(document):
    return [(position, word) for position, word in enumerate(document.words) if word != "of"]


def word_graph(document, window):
    network = nx.MultiGraph()
    network.add_nodes_from(word for _, word in content_words(document))
    pairs = combinations(content_words(document), 2)
    network.add_edges_from((a, b) for (i, a), (j, b) in pairs if j - i < window and a != b)
    return network


def test_textrank_sums_the_pagerank_of_adjacent_words(document):
    rank = nx.pagerank(nx.Graph(word_graph(document, 2)), tol=1e-4)
    expected = {c.text: sum(map(rank.get, c.stems)) + c.first * 1e-8 for c in select(document, "paper")}
    assert expected == scores("textrank", document)


def test_positionrank_restarts_at_early_words(document):
    words = content_words(document)
    restart = {word: sum(1 / (i + 1) for i, other in words if other == word) for _, word in words}
    rank = nx.pagerank(word_graph(document, 10), personalization=restart, tol=1e-4)
    expected = {c.text: sum(map(rank.get, c.stems)) for c in select(document, "paper")}
    assert expected == scores("positionrank", document)


def published_topics(phrases):
    distances = [1 - len({*a} & {*b}) / len({*a, *b}) for a, b in combinations(phrases, 2)]
    return fcluster(linkage(distances, "average"), 0.74, "distance")


def multipartite_graph(candidates):
    topic = dict(
        zip((c.text for c in candidates), published_topics([c.stems for c in candidates]), strict=True)
    )
    weights = {
        (a.text, b.text): sum(1 / (max(p, q)[0] - min(p, q)[1] + 1) for p, q in product(a.spans, b.spans))
        for a, b in product(candidates, repeat=2)
        if topic[a.text] != topic[b.text]
    }
    network = nx.DiGraph((*edge, {"weight": weight}) for edge, weight in weights.items())
    for label in set(topic.values()):
        first, *others = sorted((c for c in candidates if topic[c.text] == label), key=lambda c: c.first)
        for source in network.predecessors(first.text):
            gain = sum(weights[source, other.text] for other in others)
            network[source][first.text]["weight"] += 1.1 * math.exp(1 / (1 + first.first)) * gain
    return network


@pytest.mark.parametrize("tabulated", [2000, 5])
def test_mprank_equals_pagerank_on_the_graph_written_out(document, tabulated, monkeypatch):
    monkeypatch.setattr(graph, "_MAX_TABULATED", tabulated)
    candidates = sorted(select(document, "paper"), key=lambda candidate: candidate.text)
    assert nx.pagerank(multipartite_graph(candidates), tol=1e-6) == scores("mprank", document)


def groups(labels):
    return {frozenset(i for i, other in enumerate(labels) if other == label) for label in labels}


@pytest.mark.parametrize("seed", range(5))
def test_the_clustering_of_long_documents_equals_scipys_when_no_distances_are_equal(seed):
    chance = random.Random(seed)
    similar = topics.similarities([tuple(chance.sample("abcdefghijklmnopqrstuvwxyz", 2)) for _ in range(200)])
    similar.data *= [chance.uniform(0.8, 1) for _ in similar.data]
    expected = groups(topics.cluster_densely(similar, 0.74))
    assert groups(topics.cluster_sparsely(similar, 0.74)) == expected
    assert 10 < len(expected) < 100


def test_thousands_of_phrases_fall_into_the_topics_of_their_shared_words():
    labels = topics.topics_of([(f"kind{n}", f"head{n % 10}") for n in range(3000)], 0.74)
    assert len(set(labels)) == 10
    assert list(labels) == list(labels[:10]) * 300
