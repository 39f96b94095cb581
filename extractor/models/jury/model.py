"""jury: a learned ranker of every stretch of a document's noun phrases."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from extractor.models.jury import storage
from extractor.models.jury.evidence import Evidence
from extractor.models.jury.learning import Learner
from extractor.models.jury.listing import list_phrases
from extractor.models.jury.panel import Panel, fingerprint
from extractor.protocol import Example, Keyphrase, Progress
from extractor.tagged import TaggedDocument
from extractor.trained import read_manifest

SHIPPED = Path(__file__).parent / "shipped"
_WEIGHT = re.compile(r"(?P<name>.+):(?P<weight>\d{1,6}(?:\.\d+)?)")


@dataclass(frozen=True)
class Jury:
    fresh: bool = False  # in training, learn the general ranker anew instead of keeping it
    weights: str = ""  # of the collections in a fresh training, such as "inspec:2+kptimes:0.5"
    seed: int = 0
    folder: Path | None = None

    def __post_init__(self) -> None:
        _parse_weights(self.weights)

    @property
    def versions(self) -> dict[str, str]:
        """A trained folder states its own fingerprint."""
        return {} if self.folder or self.fresh else {"shipped": read_manifest(SHIPPED).fingerprint}

    @cached_property
    def _panel(self) -> Panel:
        return storage.load(self.folder or SHIPPED)

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        evidence = Evidence(document)
        return list_phrases(evidence, self._panel.score(evidence)) if evidence.candidates else []

    def has_learned_from(self, document: TaggedDocument) -> bool:
        return fingerprint(document) in self._panel.taught

    def train(self, examples: Iterable[Example], folder: Path, progress: Progress) -> None:
        learner = Learner(progress, self.seed, _parse_weights(self.weights))
        storage.save(learner.learn(examples, None if self.fresh else self._panel), folder)


def _parse_weights(text: str) -> dict[str, float]:
    parts = [_WEIGHT.fullmatch(part.strip()) for part in text.split("+")] if text else []
    weights = {part["name"]: float(part["weight"]) for part in parts if part and float(part["weight"])}
    if len(weights) < len(parts):
        raise ValueError(f"weights are positive numbers by name, as in inspec:2+kptimes:0.5, not {text!r}")
    return weights
