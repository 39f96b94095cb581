"""PositionRank (Florescu and Caragea 2017): PageRank that restarts at early and frequent words."""

from dataclasses import dataclass

import numpy as np

from extractor.candidates import Candidate
from extractor.errors import ModelError
from extractor.models.ranking import CandidateRanker
from extractor.models.wordgraph import WordGraph
from extractor.tagged import TaggedDocument


@dataclass(frozen=True)
class PositionRank(CandidateRanker):
    window: int = 10

    def __post_init__(self) -> None:
        if not 2 <= self.window <= 100:
            raise ModelError(f"positionrank's window must be from 2 to 100, not {self.window}.")

    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        graph = WordGraph(document, self.window)
        restart = np.bincount(graph.nodes, weights=1 / (graph.positions + 1))
        return graph.score(candidates, restart, weighted=True)
