"""MultipartiteRank (Boudin 2018): PageRank over phrases, with edges only between topics."""

from dataclasses import dataclass

import numpy as np

from extractor.candidates import Candidate
from extractor.errors import ModelError
from extractor.models.mprank.graph import MultipartiteGraph
from extractor.models.mprank.topics import topics_of
from extractor.models.pagerank import pagerank
from extractor.models.ranking import CandidateRanker
from extractor.tagged import TaggedDocument

_TOLERANCE = 1e-6


@dataclass(frozen=True)
class MultipartiteRank(CandidateRanker):
    alpha: float = 1.1  # how much the earliest phrase of a topic is promoted
    threshold: float = 0.74  # the Jaccard distance at which topics stop merging

    def __post_init__(self) -> None:
        if self.alpha < 0 or not 0 <= self.threshold < 1:
            raise ModelError("mprank's alpha must be 0 or more, and its threshold from 0 to under 1.")

    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        size = len(candidates)
        topics = topics_of([candidate.stems for candidate in candidates], self.threshold)
        if topics.min() == topics.max():
            return np.full(size, 1 / size)
        graph = MultipartiteGraph(candidates, topics)
        leaders, boosts = self._promotions(candidates, topics)

        def inflow(values: np.ndarray) -> np.ndarray:
            flow = graph.product(values)
            return flow + np.bincount(leaders, boosts * flow, size)

        return pagerank(inflow, graph.product(1 + boosts), np.ones(size), _TOLERANCE)

    def _promotions(self, candidates: list[Candidate], topics: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each phrase: its topic's earliest one, and the multiple of its edges that this gains."""
        _, earliest, topic_index = np.unique(topics, return_index=True, return_inverse=True)
        leaders = earliest[topic_index]
        positions = np.array([candidate.first for candidate in candidates])
        boosts = self.alpha * np.exp(1 / (1 + positions[leaders]))
        boosts[earliest] = 0
        return leaders, boosts
