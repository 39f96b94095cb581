"""`hf:NAME`: a keyphrase generator or token classifier of transformers. Its config says which."""

from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar, Literal

from extractor import extras
from extractor.document import Document
from extractor.errors import ModelError
from extractor.models.baselines import classifying, generating
from extractor.models.baselines.checkpoints import Checkpoint, locate
from extractor.models.neural.opening import title_and_prose_first
from extractor.protocol import Keyphrase
from extractor.tagged import TaggedDocument

_GENERATOR, _CLASSIFIER = "generator", "token classifier"
_ONLY_FOR = {_GENERATOR: ("beam", "max_new_tokens", "prefix", "separator"), _CLASSIFIER: ("labels", "merge")}


@dataclass(frozen=True)
class HuggingFace:
    source: ClassVar[str] = ""
    needs_tags: ClassVar[bool] = False

    device: str = "auto"
    # Generators; None takes the model's own
    beam: int | None = None
    max_new_tokens: int | None = None
    prefix: str | None = None
    separator: str | None = None
    # Token classifiers
    labels: str | None = None
    merge: Literal["first", "simple", "average", "max"] | None = None

    @classmethod
    @cache
    def named(cls, source: str) -> type:
        """The class of one model: its name is no parameter."""
        return type(cls.__name__, (cls,), {"source": source})

    def __post_init__(self) -> None:
        extras.require("hf")
        if not self.source:
            raise ModelError("Write hf:NAME, where NAME is a model on the Hugging Face hub or a folder.")
        if any(value is not None and value < 1 for value in (self.beam, self.max_new_tokens)):
            raise ModelError("hf's beam and max_new_tokens must be at least 1.")
        checkpoint = locate(self.source)
        kind = _kind(checkpoint)
        self._require_parameters_of(kind)
        if kind == _CLASSIFIER:
            classifying.bio_labels(checkpoint, self.labels)

    @property
    def versions(self) -> dict[str, str]:
        return {**extras.versions("hf"), "revision": locate(self.source).revision}

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        if not document.document.text.strip():
            return []
        try:
            return self._rank(document.document, locate(self.source))
        except (IndexError, RuntimeError, ValueError) as error:
            raise ModelError(
                f"hf:{self.source} failed on this document ({type(error).__name__}: {error}). "
                "Check its parameters against the model's own limits."
            ) from error

    def _rank(self, document: Document, checkpoint: Checkpoint) -> list[Keyphrase]:
        if _kind(checkpoint) == _CLASSIFIER:
            classifier = classifying.load(checkpoint, self.device, self.labels)
            return classifier.rank(document.text, self.merge or "first")
        text = (self.prefix or "") + title_and_prose_first(document)
        generator = generating.load(checkpoint, self.device)
        return generator.rank(text, self.beam, self.max_new_tokens, self.separator)

    def _require_parameters_of(self, kind: str) -> None:
        own = ("device", *_ONLY_FOR[kind])
        for name in (field.name for field in fields(self)):
            if name not in own and getattr(self, name) is not None:
                raise ModelError(f"{self.source} is a {kind}, which takes {', '.join(own)}, but no {name}.")


def _kind(checkpoint: Checkpoint) -> str:
    settings = checkpoint.settings()
    architecture = str(next(iter(settings.get("architectures") or []), ""))
    if architecture.endswith("ForTokenClassification"):
        return _CLASSIFIER
    other_head = architecture.endswith(("Classification", "QuestionAnswering", "EncoderModel", "CausalLM"))
    if architecture.endswith("ForConditionalGeneration") or (
        settings.get("is_encoder_decoder") and not other_head
    ):
        return _GENERATOR
    raise ModelError(
        f"{checkpoint.source} is a {architecture or 'model of unknown kind'}. hf: takes a "
        "sequence-to-sequence generator or a token classifier. For an encoder, use keybert,embeddings=NAME."
    )
