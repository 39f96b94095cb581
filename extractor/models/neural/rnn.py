"""The two neural models and their parameters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from extractor.errors import ModelError
from extractor.models.neural.opening import title_and_prose_first
from extractor.models.neural.sizes import PRESETS
from extractor.protocol import Example, Keyphrase, Progress
from extractor.tagged import TaggedDocument
from extractor.trained import languages_learned

if TYPE_CHECKING:
    from extractor.models.neural.generator import Generator


@dataclass
class CopyRNN:
    """Generates phrases word by word, copying from the text or drawing on a vocabulary (Meng et al. 2017)."""

    name: ClassVar[str] = "copyrnn"
    needs_tags: ClassVar[bool] = False
    versions: ClassVar[dict[str, int]] = {"opening": 2}  # raise it when the choice of what is read changes

    folder: Path | None = None
    max_tokens: int = 400
    device: str = "auto"
    # Ranking
    beam: int = 50
    # Training; None takes the preset's value
    preset: str = "auto"
    epochs: int | None = None
    batch: int | None = None
    learning_rate: float | None = None
    patience: int = 4
    minutes: float | None = None
    records: int | None = None
    start: str = ""
    seed: int = 0
    dropout: float | None = None

    def __post_init__(self) -> None:
        if not (find_spec("torch") and find_spec("safetensors")):
            raise ModelError(
                f"{self.name} needs PyTorch, which is in the optional extra keyjury[neural]. "
                'Install it with `pip install ".[neural]"` in your copy of keyjury.'
            )
        if self.preset not in ("auto", *PRESETS):
            raise ModelError(f"There is no preset {self.preset!r}. Choose from: auto, {', '.join(PRESETS)}.")
        positive = "max_tokens", "beam", "epochs", "batch", "learning_rate", "patience", "minutes", "records"
        for parameter in positive:
            value = getattr(self, parameter)
            if value is not None and not 0 < value < float("inf"):
                raise ModelError(f"The parameter {parameter} of {self.name} must be above 0, not {value}.")
        if self.dropout is not None and not 0 <= self.dropout < 1:
            raise ModelError(f"The dropout of {self.name} must be from 0 to under 1, not {self.dropout}.")
        if not 0 <= self.seed < 2**32:
            raise ModelError(f"The seed of {self.name} must be from 0 to {2**32 - 1}, not {self.seed}.")

    @property
    def languages(self) -> tuple[str, ...] | None:
        return languages_learned(self.folder) if self.folder else None

    def train(self, examples: Iterable[Example], folder: Path, progress: Progress) -> None:
        from extractor.models.neural.training import train

        train(self, examples, folder, progress)

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        return self._generator.rank([title_and_prose_first(document.document)], self.beam)[0]

    @cached_property
    def _generator(self) -> "Generator":
        if self.folder is None:
            raise ModelError(
                f"{self.name} comes without weights. Train it with `keyjury train {self.name} DATASET... "
                "--out DIR`, then give DIR as the model."
            )
        from extractor.models.neural.generator import Generator

        return Generator(self.folder, self.device, self.max_tokens)


@dataclass
class CorrRNN(CopyRNN):
    """CopyRNN that writes each phrase in view of those before it (Chen et al. 2018)."""

    name: ClassVar[str] = "corrrnn"

    rounds: int = 10
    coverage: bool = True
    review: bool = True

    def rank(self, document: TaggedDocument) -> list[Keyphrase]:
        texts = [title_and_prose_first(document.document)]
        return self._generator.rank(texts, self.beam, self.rounds, self.coverage, self.review)[0]
