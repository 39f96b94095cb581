"""The graph of nouns and adjectives that TextRank and PositionRank walk."""

from itertools import count

import numpy as np

from extractor.candidates import Candidate
from extractor.models.pagerank import pagerank
from extractor.tagged import TaggedDocument

_TOLERANCE = 1e-4
_NO_NODE = -1


class WordGraph:
    """A node for each stem, and an edge for each time that two stand under `window` tokens apart."""

    def __init__(self, document: TaggedDocument, window: int) -> None:
        stems = document.content_stems
        node_of = dict(zip(dict.fromkeys(("", *stems)), count(_NO_NODE), strict=False))
        self._tokens = len(stems)
        self.size = len(node_of) - 1
        token_nodes = np.fromiter(map(node_of.__getitem__, stems), np.int64, len(stems))
        self.positions = np.flatnonzero(token_nodes != _NO_NODE)
        self.nodes = token_nodes[self.positions]
        self._edges = np.hstack([self._edges_at(lag, window) for lag in range(1, window)])

    def _edges_at(self, lag: int, window: int) -> np.ndarray:
        earlier, later = self.nodes[:-lag], self.nodes[lag:]
        linked = (self.positions[lag:] - self.positions[:-lag] < window) & (earlier != later)
        return np.array([earlier[linked], later[linked]])

    def score(self, candidates: list[Candidate], restart: np.ndarray, *, weighted: bool) -> np.ndarray:
        """Give each candidate the sum of its words' PageRank."""
        sources, targets = np.hstack([self._edges, self._edges[::-1]])
        if not weighted:
            sources, targets = np.divmod(np.unique_counts(sources * self.size + targets).values, self.size)
        scores = pagerank(
            lambda values: np.bincount(targets, values[sources], self.size),
            np.bincount(sources, minlength=self.size),
            restart,
            _TOLERANCE,
        )
        token_scores = np.zeros(self._tokens + 1)
        token_scores[self.positions] = scores[self.nodes]
        bounds = [position for candidate in candidates for position in candidate.spans[0]]
        return np.add.reduceat(token_scores, bounds)[::2]  # the odd sums lie between the candidates
