"""In how many documents of a collection each phrase occurs."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from extractor.candidates import MAX_WORDS
from extractor.models.ngrams import ngrams
from extractor.tagged import TaggedDocument
from extractor.trained import damaged

SHIPPED = Path(__file__).with_name("shipped")
_FILE = "frequencies.npz"
_MIN_PENDING = 4_000_000  # hashes that are gathered before they are merged into the table


@dataclass(frozen=True, eq=False)
class DocumentFrequencies:
    documents: int
    hashes: np.ndarray  # ascending, from `ngrams`
    counts: np.ndarray

    @classmethod
    def count(cls, documents: Iterable[TaggedDocument]) -> "DocumentFrequencies":
        """Count every stemmed sequence of up to five words, in one pass."""
        table = cls(0, np.zeros(0, np.uint64), np.zeros(0, np.uint32))
        pending: list[np.ndarray] = []
        size = 0
        for document in documents:
            hashes = np.concatenate([grams.hashes for grams in ngrams(document.without_links(), MAX_WORDS)])
            pending.append(np.unique_counts(hashes).values)  # this sorts, and is faster than np.unique
            size += len(pending[-1])
            if size > max(_MIN_PENDING, len(table.hashes) // 8):
                table, pending, size = table._adding(pending), [], 0
        return table._adding(pending) if pending else table

    def _adding(self, documents: list[np.ndarray]) -> "DocumentFrequencies":
        hashes, counts = np.unique(np.concatenate(documents), return_counts=True)
        places, known = self._find(hashes)
        totals = self.counts.copy()
        totals[places[known]] += counts[known].astype(np.uint32)
        return DocumentFrequencies(
            self.documents + len(documents),
            np.insert(self.hashes, places[~known], hashes[~known]),
            np.insert(totals, places[~known], counts[~known]),
        )

    def _find(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        places = np.searchsorted(self.hashes, hashes)
        known = places < len(self.hashes)
        known[known] = self.hashes[places[known]] == hashes[known]
        return places, known

    def counts_of(self, hashes: np.ndarray) -> np.ndarray:
        places, known = self._find(hashes)
        counts = np.zeros(len(hashes))
        counts[known] = self.counts[places[known]]
        return counts

    def idf(self, hashes: np.ndarray, counted: bool = False) -> np.ndarray:
        """Inverse document frequencies, for a document that is new to the collection or was `counted`."""
        added = 0 if counted else 1
        return np.log2((self.documents + added) / np.maximum(self.counts_of(hashes) + added, 1))

    def pruned(self, min_documents: int) -> "DocumentFrequencies":
        """Forget the rarer phrases, which then count as unseen."""
        kept = self.counts >= min_documents
        return DocumentFrequencies(self.documents, self.hashes[kept], self.counts[kept])

    def save(self, folder: Path) -> None:
        steps = np.diff(self.hashes, prepend=np.uint64(0))  # small numbers, which compress
        save = np.savez_compressed if len(steps) < 2_000_000 else np.savez
        save(folder / _FILE, documents=self.documents, steps=steps, counts=self.counts)

    @classmethod
    def load(cls, folder: Path) -> "DocumentFrequencies":
        try:
            with (folder / _FILE).open("rb") as file, np.load(file, allow_pickle=False) as stored:
                table = cls(int(stored["documents"]), stored["steps"].cumsum(), stored["counts"])
        except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile, zlib.error) as error:
            raise damaged(folder / _FILE) from error
        if table.documents < 1 or table.hashes.shape != table.counts.shape:
            raise damaged(folder / _FILE)
        return table

    @staticmethod
    @cache
    def shipped() -> "DocumentFrequencies":
        """The counts that come with keyjury, from abstracts, papers and news."""
        return DocumentFrequencies.load(SHIPPED)
