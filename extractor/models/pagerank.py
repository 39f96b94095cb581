"""PageRank by power iteration, for graphs given as a product with their weight matrix."""

from collections.abc import Callable

import numpy as np

DAMPING = 0.85
_MAX_ITERATIONS = 100


def pagerank(
    inflow: Callable[[np.ndarray], np.ndarray], out_weights: np.ndarray, restart: np.ndarray, tolerance: float
) -> np.ndarray:
    """Return each node's score; `inflow(x)[i]` is the sum over nodes j of x[j] × weight(j → i).

    A walk restarts in proportion to `restart`, and always does at a node without edges. It stops when
    the total change falls below `tolerance` a node, as in the published experiments.
    """
    size = len(out_weights)
    restart = restart / restart.sum()
    dead_ends = out_weights == 0
    share = np.divide(1, out_weights, out=np.zeros(size), where=~dead_ends)
    scores = np.full(size, 1 / size)
    for _ in range(_MAX_ITERATIONS):
        previous = scores
        restarting = 1 - DAMPING + DAMPING * previous[dead_ends].sum()
        scores = DAMPING * inflow(previous * share) + restarting * restart
        if np.abs(scores - previous).sum() < size * tolerance:
            break
    return scores
