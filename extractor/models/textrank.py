"""TextRank (Mihalcea and Tarau 2004): PageRank over adjacent nouns and adjectives."""

import numpy as np

from extractor.candidates import Candidate
from extractor.models.ranking import CandidateRanker
from extractor.models.wordgraph import WordGraph
from extractor.tagged import TaggedDocument

_TIE_BREAK = 1e-8  # as published: of two phrases with the same words, the later one wins


class TextRank(CandidateRanker):
    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        graph = WordGraph(document, window=2)
        scores = graph.score(candidates, restart=np.ones(graph.size), weighted=False)
        return scores + _TIE_BREAK * np.array([candidate.first for candidate in candidates])
