"""The multipartite graph, whose weights are used without ever being written out.

Two phrases of different topics are linked by the sum of 1/gap over all pairs of their occurrences. That
is quadratic to tabulate, but PageRank only multiplies by it, and the product is a convolution of the
text with 1/gap: a few Fourier transforms. The pairs within one topic are then subtracted. Occurrences
that overlap have no gap, and no link.
"""

import numpy as np
from scipy import fft, sparse

from extractor.candidates import Candidate

_MAX_TABULATED = 2000  # a topic with more occurrences is cheaper to convolve than to tabulate


class MultipartiteGraph:
    def __init__(self, candidates: list[Candidate], topics: np.ndarray) -> None:
        self._size = len(candidates)
        spans = np.array([span for candidate in candidates for span in candidate.spans])
        self._firsts, self._lasts = spans[:, 0], spans[:, 1] - 1
        self._phrases = np.repeat(np.arange(self._size), [candidate.frequency for candidate in candidates])

        length = int(spans.max()) + 1
        self._period = fft.next_fast_len(2 * length, real=True)
        rightwards = fft.rfft(np.r_[0, 1 / np.arange(1, length)], self._period)
        self._kernels = np.array([rightwards, rightwards.conj()])

        by_topic = np.argsort(topics[self._phrases], kind="stable")
        groups = np.split(by_topic, np.flatnonzero(np.diff(topics[self._phrases[by_topic]])) + 1)
        self._large_topics = [group for group in groups if len(group) > _MAX_TABULATED]
        self._within_topics = self._tabulate([group for group in groups if 1 < len(group) <= _MAX_TABULATED])

    def product(self, values: np.ndarray) -> np.ndarray:
        """Multiply the symmetric weight matrix by a value for each phrase."""
        result = self._convolve(values, slice(None)) - self._within_topics @ values
        for occurrences in self._large_topics:
            result -= self._convolve(values, occurrences)
        return result

    def _convolve(self, values: np.ndarray, occurrences: np.ndarray | slice) -> np.ndarray:
        """The product as if all these occurrences were linked, whatever their topics."""
        firsts, lasts, phrases = (
            self._firsts[occurrences],
            self._lasts[occurrences],
            self._phrases[occurrences],
        )
        text = np.array([np.bincount(ends, values[phrases], self._period) for ends in (lasts, firsts)])
        from_earlier, from_later = fft.irfft(fft.rfft(text) * self._kernels, self._period)
        return np.bincount(phrases, from_earlier[firsts] + from_later[lasts], self._size)

    def _tabulate(self, groups: list[np.ndarray]) -> sparse.sparray:
        """The weights that the phrases within each group of occurrences would have."""
        if not groups:
            return sparse.csr_array((self._size, self._size))
        weights, rows, columns = map(np.concatenate, zip(*map(self._block, groups), strict=True))
        forwards = sparse.csr_array((weights, (rows, columns)), shape=(self._size, self._size))
        return forwards + forwards.T

    def _block(self, occurrences: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        gaps = self._firsts[occurrences] - self._lasts[occurrences, None]
        weights = np.divide(1, gaps, out=np.zeros(gaps.shape), where=gaps > 0)
        phrases, starts = np.unique(self._phrases[occurrences], return_index=True)
        weights = np.add.reduceat(np.add.reduceat(weights, starts, axis=1), starts, axis=0)
        rows, columns = weights.nonzero()
        return weights[rows, columns], phrases[rows], phrases[columns]
