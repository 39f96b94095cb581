"""Training: the same records, parameters and seed give the same weights, interrupted or not."""

import json
import math
import tempfile
import time
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor

from extractor.errors import ModelError
from extractor.models.neural.checkpoints import CHECKPOINT, resume, save_checkpoint
from extractor.models.neural.corpus import MOST_PHRASES, Corpus
from extractor.models.neural.devices import choose_device
from extractor.models.neural.networks import NETWORKS, CopyNetwork
from extractor.models.neural.sizes import PRESETS, Preset, preset_for
from extractor.models.neural.storage import FORMAT, load_network, save_network
from extractor.models.neural.tensors import Codec
from extractor.models.neural.words import Vocabulary
from extractor.protocol import Example, Progress

if TYPE_CHECKING:
    from extractor.models.neural.rnn import CopyRNN

LOG = "training.json"
MOST_HELD_OUT = 500
FEWEST_STEPS = 400  # a small dataset gets more epochs, to have a chance to learn
MOST_STEPS_UNCHECKED = 2_000
SECONDS_BETWEEN_REPORTS = 20
TYPICAL_PHRASES = 5


def train(model: "CopyRNN", examples: Iterable[Example], folder: Path, progress: Progress) -> None:
    device = choose_device(model.device)
    folder.mkdir(parents=True, exist_ok=True)
    # Beside the weights, since the system's temporary folder is often held in memory.
    with tempfile.TemporaryFile(dir=folder) as spool:
        corpus = Corpus(examples, spool, model.max_tokens, progress)
        if len(corpus) < 2:
            raise ModelError(
                f"{model.name} needs at least 2 different documents with unstemmed keyphrases, and thousands "
                f"to be of use; there are {len(corpus)}. Give it a larger training set."
            )
        Trainer(model, corpus, device, folder, progress).run()


class Trainer:
    def __init__(
        self, model: "CopyRNN", corpus: Corpus, device: torch.device, folder: Path, progress: Progress
    ) -> None:
        self.model, self.corpus, self.folder, self.progress = model, corpus, folder, progress
        self.held_out = range(min(MOST_HELD_OUT, math.ceil(len(corpus) / 10)))
        self.learned = range(len(self.held_out), len(corpus))[: model.records]
        self.preset = _preset(model, len(self.learned))
        self.epoch_steps = math.ceil(len(self.learned) / self.preset.batch)
        self.steps = self.epoch_steps * self.preset.epochs
        torch.manual_seed(model.seed)
        self.start = model.folder or (Path(model.start).expanduser() if model.start else None)
        self.network, vocabulary = self._carry_on(self.start) if self.start else self._begin()
        self.network.to(device)
        self.codec = Codec(vocabulary, self.network.shape.generated, device)
        self.optimiser = torch.optim.AdamW(self.network.parameters(), weight_decay=0.05, fused=True)
        self.standing = resume(folder, self._recipe(), self.network, self.optimiser)

    def run(self) -> None:
        self._announce()
        began = reported = time.monotonic()
        losses: list[float] = []
        for numbers in self._remaining_batches():
            losses.append(self._learn(numbers))
            now = time.monotonic()
            out_of_time = now - began > 60 * (self.model.minutes or math.inf)
            if out_of_time or self._check_is_due():
                self._check(float(np.mean(losses)))
                losses = []
            elif now - reported > SECONDS_BETWEEN_REPORTS:
                self.progress(f"{self._position()}: training loss {np.mean(losses):.3f}")
                reported = now
            if out_of_time and self.standing.step < self.steps:
                self.progress("Out of time. The best weights so far are kept; the same command resumes.")
                return
            if self.standing.checks_since_best >= self.model.patience:
                self.progress(f"Stopped early: no better on held-out data in {self.model.patience} checks.")
                break
        (self.folder / CHECKPOINT).unlink()

    def _begin(self) -> tuple[CopyNetwork, Vocabulary]:
        shape = self.preset.shape
        counts = self.corpus.count_words(self.learned)
        vocabulary = Vocabulary.choose(*counts, shape.vocabulary, shape.generated)
        shape = replace(shape, vocabulary=len(vocabulary), generated=min(shape.generated, len(vocabulary)))
        return NETWORKS[self.model.name](shape, self.preset.dropout, self.preset.word_dropout), vocabulary

    def _carry_on(self, folder: Path) -> tuple[CopyNetwork, Vocabulary]:
        trained, vocabulary = load_network(folder)
        network = NETWORKS[self.model.name](trained.shape, self.preset.dropout, self.preset.word_dropout)
        network.load_state_dict(trained.state_dict(), strict=False)
        return network, vocabulary

    def _recipe(self) -> dict[str, Any]:
        return {
            "model": self.model.name,
            "data": self.corpus.fingerprint,
            "records": len(self.learned),
            "held_out": len(self.held_out),
            "seed": self.model.seed,
            "start": self.start.name if self.start else "",
            **asdict(replace(self.preset, shape=self.network.shape)),
        }

    def _announce(self) -> None:
        weights = sum(parameter.numel() for parameter in self.network.parameters())
        self.progress(
            f"Training {weights:,} weights on {len(self.learned):,} records ({len(self.held_out):,} more "
            f"held out) for up to {self.preset.epochs} epochs, on {self.codec.device}"
        )
        if self.standing.step:
            self.progress(f"Resuming from the checkpoint: {self._position()}")

    def _position(self) -> str:
        step = self.standing.step
        return f"Epoch {step / self.epoch_steps:.2f} of {self.preset.epochs}, step {step:,} of {self.steps:,}"

    def _remaining_batches(self) -> Iterator[np.ndarray]:
        while self.standing.step < self.steps:
            epoch, done = divmod(self.standing.step, self.epoch_steps)
            random = np.random.default_rng([self.model.seed, epoch])
            yield from self.corpus.batches(self.learned, self.preset.batch, random)[done:]

    def _learn(self, numbers: np.ndarray) -> float:
        """Take one step, and return its loss a phrase."""
        step = self.standing.step
        random = np.random.default_rng([self.model.seed, step, 1])
        torch.manual_seed(random.integers(2**32))
        rise, fall = (step + 1) / min(100, self.steps / 10), 2 * (1 - step / self.steps)
        self.optimiser.param_groups[0]["lr"] = self.preset.learning_rate * min(rise, 1, fall)
        self.network.train()
        loss, phrases = self._loss(numbers, random)
        self.optimiser.zero_grad()
        # Not the batch's own count, which would favour the phrases of documents that have few.
        (loss / (TYPICAL_PHRASES * self.preset.batch)).backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 2.0)
        self.optimiser.step()
        self.standing.step += 1
        return loss.item() / phrases

    def _loss(self, numbers: np.ndarray, random: np.random.Generator) -> tuple[Tensor, int]:
        """Phrases come in a new order each time: many datasets list them alphabetically."""
        passages, listed = zip(*(self.corpus[number] for number in numbers), strict=True)
        gold = [[phrases[i] for i in random.permutation(len(phrases))[:MOST_PHRASES]] for phrases in listed]
        loss = self.network.loss(self.codec.source(passages), self.codec.targets(passages, gold))
        return loss, sum(map(len, gold))

    def _check_is_due(self) -> bool:
        return self.standing.step % self.epoch_steps % MOST_STEPS_UNCHECKED == 0

    def _check(self, training_loss: float) -> None:
        """Score the held-out records, keep the weights if they are the best yet, and write a checkpoint."""
        standing, loss = self.standing, self._held_out_loss()
        if not math.isfinite(loss):
            raise ModelError("The training diverged. Start again with a lower learning_rate.")
        epoch = standing.step / self.epoch_steps
        standing.curve.append({"epoch": epoch, "training_loss": training_loss, "held_out_loss": loss})
        if standing.checks_since_best == 0:
            save_network(self.folder, self.model.name, self.network, self.codec.vocabulary)
        save_checkpoint(self.folder, standing, self.network, self.optimiser)
        (self.folder / LOG).write_text(json.dumps({"format": FORMAT, **asdict(standing)}, indent=2), "utf-8")
        self.progress(f"{self._position()}: training loss {training_loss:.3f}, held-out loss {loss:.3f}")

    @torch.no_grad()
    def _held_out_loss(self) -> float:
        self.network.eval()
        random = np.random.default_rng(0)
        batches = self.corpus.batches(self.held_out, self.preset.batch, random)
        losses, counts = zip(*(self._loss(numbers, random) for numbers in batches), strict=True)
        return float(sum(losses)) / sum(counts)


def _preset(model: "CopyRNN", records: int) -> Preset:
    preset = PRESETS[preset_for(records) if model.preset == "auto" else model.preset]
    batch = model.batch or preset.batch
    epochs = model.epochs or max(preset.epochs, math.ceil(FEWEST_STEPS / math.ceil(records / batch)))
    learning_rate = model.learning_rate or preset.learning_rate
    dropout = preset.dropout if model.dropout is None else model.dropout
    return replace(preset, batch=batch, epochs=epochs, learning_rate=learning_rate, dropout=dropout)
