"""KeyBERT (Grootendorst 2020), with its library's defaults."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from extractor import extras
from extractor.errors import ModelError
from extractor.models.baselines.checkpoints import Checkpoint, loading, locate
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument

_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_PINNED = {_ENCODER: f"{_ENCODER}@1110a243fdf4706b3f48f1d95db1a4f5529b4d41"}


@dataclass(frozen=True)
class KeyBert:
    needs_tags: ClassVar[bool] = False
    for_other_languages: ClassVar[str] = "Or give keybert a multilingual encoder as `embeddings`."

    top: int = 5
    ngram: int = 1
    diversity: float | None = None  # switches maximal marginal relevance on
    embeddings: str = _ENCODER

    def __post_init__(self) -> None:
        extras.require("keybert")
        if min(self.top, self.ngram) < 1:
            raise ModelError("keybert's top and ngram must be at least 1.")
        if self.diversity is not None and not 0 <= self.diversity <= 1:
            raise ModelError(f"keybert's diversity must be from 0 to 1, not {self.diversity}.")

    @property
    def languages(self) -> tuple[str, ...] | None:
        return ("en",) if self.embeddings.partition("@")[0] == _ENCODER else None

    @property
    def versions(self) -> dict[str, str]:
        return {**extras.versions("keybert"), "embeddings": self._checkpoint().revision}

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        varied = {} if self.diversity is None else {"use_mmr": True, "diversity": self.diversity}
        language = document.language
        stop_words = "english" if language.code == "en" else sorted(language.stop_words)
        found = _load(self._checkpoint()).extract_keywords(
            document.document.text,
            keyphrase_ngram_range=(1, self.ngram),
            stop_words=stop_words,
            top_n=self.top,
            **varied,
        )
        return [Keyphrase(text, float(score)) for text, score in found]

    def _checkpoint(self) -> Checkpoint:
        return locate(_PINNED.get(self.embeddings, self.embeddings))


@lru_cache(maxsize=4)
def _load(checkpoint: Checkpoint) -> Any:
    encoders = extras.library("keybert", "sentence_transformers")
    keybert = extras.library("keybert", "keybert")
    with loading(checkpoint):
        return keybert.KeyBERT(encoders.SentenceTransformer(checkpoint.source, **checkpoint.options))
