"""What the models that score the shared candidates have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from extractor.candidates import Candidate, Profile, select
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument


@dataclass(frozen=True)
class CandidateRanker(ABC):
    profile: Profile = "study"

    @abstractmethod
    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        """Return a score for each of one or more candidates; higher is better."""

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        """Return every candidate, best first; equal scores go by first occurrence."""
        candidates = select(document, self.profile)
        if not candidates:
            return []
        # Rounding makes ties of the scores that differ only by the order of a sum.
        scores = np.round(np.asarray(self.score(document, candidates), dtype=float), 14)
        order = np.argsort(-scores, kind="stable")
        texts = [candidates[index].text for index in order.tolist()]
        return list(map(Keyphrase._make, zip(texts, scores[order].tolist(), strict=True)))
