"""EmbedRank (Bennani-Smires et al. 2018): the phrases whose embeddings lie nearest to the document's."""

from dataclasses import dataclass
from itertools import compress
from typing import ClassVar

import numpy as np

from extractor.candidates import Candidate
from extractor.errors import ModelError
from extractor.models.embedder import DEFAULT_EMBEDDINGS, languages_of, load_embedder, revision_of
from extractor.models.ranking import CandidateRanker
from extractor.tagged import TaggedDocument

_DIVERSIFIED = 200  # picks; the rest are ordered against these, which keeps the time linear


@dataclass(frozen=True)
class EmbedRank(CandidateRanker):
    mmr: float = 1.0  # λ: 1 is relevance alone, as in Gallina et al. (2020); less favours diversity
    embeddings: str = DEFAULT_EMBEDDINGS

    for_other_languages: ClassVar[str] = "Or give embedrank a multilingual encoder as `embeddings`."

    def __post_init__(self) -> None:
        if not 0 < self.mmr <= 1:
            raise ModelError(f"embedrank's mmr must be above 0 and at most 1, not {self.mmr}.")

    @property
    def languages(self) -> tuple[str, ...] | None:
        return languages_of(self.embeddings)

    @property
    def versions(self) -> dict[str, str]:
        return {"embeddings": revision_of(self.embeddings)}

    def score(self, document: TaggedDocument, candidates: list[Candidate]) -> np.ndarray:
        content = " ".join(compress(document.words, document.content_stems))
        vectors = load_embedder(self.embeddings).embed([content, *(c.text for c in candidates)])
        relevance = vectors[1:] @ vectors[0]
        return relevance if self.mmr == 1 else marginal_relevance(relevance, vectors[1:], self.mmr)


def marginal_relevance(relevance: np.ndarray, vectors: np.ndarray, weight: float) -> np.ndarray:
    """Score each phrase as it is picked, by its relevance less its likeness to the earlier picks."""
    scores = weight * relevance
    waiting = np.ones(len(relevance), dtype=bool)
    for _ in range(min(_DIVERSIFIED, len(relevance))):
        pick = np.argmax(np.where(waiting, scores, -np.inf))
        waiting[pick] = False
        penalised = weight * relevance - (1 - weight) * (vectors @ vectors[pick])
        np.minimum(scores, penalised, out=scores, where=waiting)
    return scores
