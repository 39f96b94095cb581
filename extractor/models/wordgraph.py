"""The graph of nouns and adjectives that TextRank and PositionRank walk."""

import numpy as np

from extractor.candidates import Candidate
from extractor.models.pagerank import pagerank
from extractor.stemming import stem
from extractor.tagged import TaggedDocument

_TOLERANCE = 1e-4


class WordGraph:
    """A node for each stem, and an edge for each time that two stand under `window` tokens apart."""

    def __init__(self, document: TaggedDocument, window: int) -> None:
        positions = document.content_positions()
        self._node_of: dict[str, int] = {}
        nodes = [self._node_of.setdefault(stem(document.words[p]), len(self._node_of)) for p in positions]
        self.size = len(self._node_of)
        self.positions, self.nodes = np.array(positions), np.array(nodes)
        self._edges = np.hstack(
            [self._edges_at(lag, window) for lag in range(1, min(window, len(nodes) + 1))]
        )

    def _edges_at(self, lag: int, window: int) -> np.ndarray:
        earlier, later = self.nodes[:-lag], self.nodes[lag:]
        linked = (self.positions[lag:] - self.positions[:-lag] < window) & (earlier != later)
        return np.array([earlier[linked], later[linked]])

    def score(self, candidates: list[Candidate], restart: np.ndarray, *, weighted: bool) -> np.ndarray:
        """Give each candidate the sum of its words' PageRank."""
        sources, targets = np.hstack([self._edges, self._edges[::-1]])
        if not weighted:
            sources, targets = np.divmod(np.unique(sources * self.size + targets), self.size)
        scores = pagerank(
            lambda values: np.bincount(targets, values[sources], self.size),
            np.bincount(sources, minlength=self.size),
            restart,
            _TOLERANCE,
        )
        by_stem = dict(zip(self._node_of, scores.tolist(), strict=True))
        return np.array([sum([by_stem.get(word, 0.0) for word in c.stems]) for c in candidates])
