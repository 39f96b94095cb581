"""Phrases from a token classifier, whose labels say where one begins and goes on."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from more_itertools import unique_everseen

from extractor import extras
from extractor.errors import ModelError
from extractor.models.baselines.checkpoints import Checkpoint, loading
from extractor.models.baselines.pretrained import load_pretrained
from extractor.protocol import Keyphrase

_LABEL = re.compile(r"([BSUIEL])(?:[-_](.+))?", re.IGNORECASE)  # BIO, BIOES and BILOU
_EDGES = " .,;:"  # a tokenizer that marks spaces, as RoBERTa's does, has these merged into the word


@dataclass(frozen=True)
class Classifier:
    pipeline: Any

    def rank(self, text: str, merge: str) -> list[Keyphrase]:
        """By the classifier's confidence, each phrase spelled as in the text."""
        overlap = self.pipeline.tokenizer.model_max_length // 4
        spans = self.pipeline(text, aggregation_strategy=merge, stride=overlap)
        found = (
            Keyphrase(" ".join(text[span["start"] : span["end"]].split()).strip(_EDGES), float(span["score"]))
            for span in sorted(spans, key=lambda span: -span["score"])
        )
        worded = (phrase for phrase in found if any(map(str.isalnum, phrase.text)))
        return list(unique_everseen(worded, key=lambda phrase: phrase.text.casefold()))


@lru_cache(maxsize=8)
def load(checkpoint: Checkpoint, device: str, labels: str | None) -> Classifier:
    network, tokenizer = load_pretrained(checkpoint, "AutoModelForTokenClassification", device)
    if not tokenizer.is_fast:
        raise ModelError(f"{checkpoint.source} needs a tokenizer.json, which says where each token stands.")
    network.config.id2label = dict(enumerate(bio_labels(checkpoint, labels)))
    with loading(checkpoint):
        pipeline = extras.library("hf", "transformers").pipeline
        return Classifier(
            pipeline("token-classification", network, tokenizer=tokenizer, device=network.device)
        )


def bio_labels(checkpoint: Checkpoint, given: str | None) -> list[str]:
    """The labels as the pipeline groups them: O, B-KIND and I-KIND. It would not join a bare B to an I."""
    named = checkpoint.settings().get("id2label") or {"0": "LABEL_0", "1": "LABEL_1"}
    own = [str(named[key]) for key in sorted(named, key=int)]
    labels = [_as_bio(label.strip()) for label in (given.split(",") if given else own)]
    if len(labels) != len(own) or "O" not in labels:
        raise ModelError(
            f"{checkpoint.source} has {len(own)} labels: {', '.join(own)}. One must be O, for a word outside "
            "every phrase. Say what each means, in that order, as in labels=B,I,O."
        )
    return labels


def _as_bio(label: str) -> str:
    if label.upper() == "O":
        return "O"
    if parts := _LABEL.fullmatch(label):
        return f"{'B' if parts[1].upper() in 'BSU' else 'I'}-{parts[2] or 'KEY'}"
    return f"I-{label}"
