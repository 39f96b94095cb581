"""The learned numbers: one general ranker, and a juror for each collection that corrects it."""

import zlib
from dataclasses import dataclass

import numpy as np

from extractor.models.jury.evidence import Evidence
from extractor.models.jury.gate import Gate, profile
from extractor.models.jury.layout import Array, Features
from extractor.models.jury.lexicon import Lexicon, lexicon_features
from extractor.models.jury.trees import Trees
from extractor.tagged import TaggedDocument


@dataclass(frozen=True)
class Ranker:
    lexicon: Lexicon
    trees: Trees


@dataclass(frozen=True)
class Panel:
    general: Ranker
    taught: Array  # the fingerprints of the documents that the general ranker learned from
    jurors: dict[str, Ranker]  # by collection
    gate: Gate | None = None  # a lone juror has no gate, and always has its say
    edition: int = 1  # of the candidates that it learned from

    def score(self, evidence: Evidence) -> Array:
        features = general_features(self.general.lexicon, evidence)
        scores = self.general.trees.predict(features)
        says = self.gate.says(profile(evidence.document)) if self.gate else np.ones(len(self.jurors))
        for juror, say in zip(self.jurors.values(), says, strict=True):
            if say:
                scores += say * juror.trees.predict(features | juror_features(juror.lexicon, evidence))
        return scores

    def has_met(self, evidence: Evidence) -> Array:
        """Marks the candidates that were somebody's keyphrase in the training data."""
        return self.general.lexicon.look_up(evidence.phrase_keys["listed"])[1] > 0


def general_features(lexicon: Lexicon, evidence: Evidence, without: Lexicon | None = None) -> Features:
    return evidence.features | lexicon_features(lexicon, evidence, without)


def juror_features(lexicon: Lexicon, evidence: Evidence, without: Lexicon | None = None) -> Features:
    """What a juror sees besides the general features: the counts of its own collection."""
    return {f"own_{name}": values for name, values in lexicon_features(lexicon, evidence, without).items()}


def fingerprint(document: TaggedDocument) -> int:
    return zlib.crc32(" ".join(document.words).encode(errors="replace"))
