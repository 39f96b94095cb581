"""The FirstPhrases baseline of Gallina, Boudin and Daille (2020)."""

import numpy as np

from extractor.candidates import Candidate
from extractor.models.ranking import CandidateRanker
from extractor.tagged import TaggedDocument


class FirstPhrases(CandidateRanker):
    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        return 1 / (1 + np.array([candidate.first for candidate in candidates]))
