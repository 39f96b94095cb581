"""YAKE (Campos et al. 2020), with its library's defaults. yake is copyleft, and is imported only here."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

from extractor import extras
from extractor.errors import ModelError
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument


@dataclass(frozen=True)
class Yake:
    needs_tags: ClassVar[bool] = False

    top: int = 20
    ngram: int = 3
    dedup: float = 0.9
    window: int = 1
    language: str = "en"  # any other is used for every document; this one gives way to the document's own

    def __post_init__(self) -> None:
        extras.require("yake")
        if min(self.top, self.ngram, self.window) < 1:
            raise ModelError("yake's top, ngram and window must be at least 1.")
        if not 0 < self.dedup <= 1:
            raise ModelError(f"yake's dedup must be above 0 and at most 1, not {self.dedup}.")
        if not (len(self.language) == 2 and self.language.isalpha()):
            raise ModelError(f"yake's language must be two letters, such as de, not {self.language!r}.")

    @property
    def versions(self) -> dict[str, str]:
        return extras.versions("yake")

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        language = document.document.language if self.language == "en" else self.language
        found = _extractor(self, language).extract_keywords(document.document.text)
        return [Keyphrase(text, -float(score)) for text, score in found]  # in YAKE, lower is better


@lru_cache(maxsize=16)
def _extractor(model: Yake, language: str) -> Any:
    return extras.library("yake", "yake").KeywordExtractor(
        lan=language, n=model.ngram, dedup_lim=model.dedup, window_size=model.window, top=model.top
    )
