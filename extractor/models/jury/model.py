"""jury: a learned ranker of every stretch of a document's noun phrases."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal

from extractor.garbage import collector_paused
from extractor.languages import name_of
from extractor.models.jury import storage
from extractor.models.jury.evidence import Evidence
from extractor.models.jury.learning import Learner
from extractor.models.jury.listing import list_phrases
from extractor.models.jury.panel import Panel, fingerprint
from extractor.models.jury.pieces import Pieces
from extractor.protocol import Example, Keyphrase, Progress
from extractor.serving import LanguageNotServed, require_language
from extractor.tagged import TaggedDocument
from extractor.trained import read_manifest

SHIPPED = Path(__file__).parent / "shipped"
_SHIPPED = {1: SHIPPED.with_name("shipped_1"), 2: SHIPPED}
_WEIGHT = re.compile(r"(?P<name>.+):(?P<weight>\d{1,6}(?:\.\d+)?)")


@dataclass(frozen=True)
class Jury:
    fresh: bool = False  # in training, learn the general ranker anew instead of keeping it
    weights: str = ""  # of the collections in a fresh training, such as "inspec:2+kptimes:0.5"
    seed: int = 0
    folder: Path | None = None
    shipped: Literal[1, 2] = 2  # the weights to use without a folder

    languages: ClassVar = ("en",)
    #: What a result that was described before a parameter existed was made with.
    FORMERLY: ClassVar = {"shipped": 1}

    def __post_init__(self) -> None:
        _parse_weights(self.weights)

    @property
    def versions(self) -> dict[str, str]:
        """A trained folder states its own fingerprint."""
        if self.folder or self.fresh:
            return {}
        return {"shipped": read_manifest(_SHIPPED[self.shipped]).fingerprint}

    @property
    def learned_in(self) -> Path:
        return self.folder or _SHIPPED[self.shipped]

    @property
    def builds_on(self) -> Path | None:
        return None if self.fresh else self.learned_in

    @cached_property
    def _panel(self) -> Panel:
        return storage.load(self.learned_in)

    @collector_paused()
    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        require_language(self, document.document.language)
        evidence = Evidence(document, self._panel.edition)
        if not evidence.candidates:
            return []
        pieces = Pieces(evidence, self._panel.has_met(evidence)) if evidence.edition > 1 else None
        return list_phrases(evidence, self._panel.score(evidence), pieces)

    def has_learned_from(self, document: TaggedDocument) -> bool:
        return fingerprint(document) in self._panel.taught

    def train(self, examples: Iterable[Example], folder: Path, progress: Progress) -> None:
        learner = Learner(progress, self.seed, _parse_weights(self.weights))
        storage.save(learner.learn(_InEnglish(examples), None if self.fresh else self._panel), folder)


@dataclass(frozen=True)
class _InEnglish:
    examples: Iterable[Example]

    def __iter__(self) -> Iterator[Example]:
        for example in self.examples:
            if (language := example.document.language) not in Jury.languages:
                raise LanguageNotServed(
                    f"jury learns from English only, and {example.id} is in {name_of(language)}. "
                    "Train kea or tfidf on it instead."
                )
            yield example


def _parse_weights(text: str) -> dict[str, float]:
    parts = [_WEIGHT.fullmatch(part.strip()) for part in text.split("+")] if text else []
    weights = {part["name"]: float(part["weight"]) for part in parts if part and float(part["weight"])}
    if len(weights) < len(parts):
        raise ValueError(f"weights are positive numbers by name, as in inspec:2+kptimes:0.5, not {text!r}")
    return weights
