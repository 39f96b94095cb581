"""Passages and phrases as padded tensors.

The decoder's choices are *labels*. A word that it can generate is labelled with its number in the
vocabulary; any other word of the text with `generated` plus its first position, so it can be copied.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from extractor.models.neural.words import END, PAD, UNKNOWN, Passage, Vocabulary

HINT_KINDS = 4
HINT_VALUES = 12


class Source(NamedTuple):
    ids: Tensor  # documents x tokens
    labels: Tensor  # documents x tokens
    hints: Tensor  # documents x tokens x kinds


class Codec:
    """Turns words into tensors, and labels back into words."""

    def __init__(self, vocabulary: Vocabulary, generated: int, device: torch.device) -> None:
        self.vocabulary = vocabulary
        self.generated = generated
        self.device = device

    def source(self, passages: Sequence[Passage]) -> Source:
        rows = np.full((len(passages), max(len(p.words) for p in passages), 2 + HINT_KINDS), PAD)
        for row, passage in zip(rows, passages, strict=True):
            firsts = _first_positions(passage)
            ids = [self.vocabulary.ids.get(word, UNKNOWN) for word in passage.words]
            labels = [self._label(word, firsts) for word in passage.words]
            row[: len(ids)] = np.column_stack([ids, labels, _hints(passage, firsts)])
        tensor = torch.from_numpy(rows).to(self.device)
        return Source(tensor[..., 0], tensor[..., 1], tensor[..., 2:])

    def targets(self, passages: Sequence[Passage], gold: Sequence[Sequence[Sequence[str]]]) -> Tensor:
        """Documents x phrases x steps: the labels of each phrase, then END."""
        longest = max((len(phrase) for phrases in gold for phrase in phrases), default=0)
        rows = np.full((len(gold), max(1, *map(len, gold)), longest + 1), PAD)
        for row, passage, phrases in zip(rows, passages, gold, strict=True):
            firsts = _first_positions(passage)
            for steps, phrase in zip(row, phrases, strict=False):
                steps[: len(phrase) + 1] = [*(self._label(word, firsts) for word in phrase), END]
        return torch.from_numpy(rows).to(self.device)

    def word(self, label: int, passage: Passage) -> str:
        if label < self.generated:
            return self.vocabulary.words[label]
        return passage.words[label - self.generated]

    def _label(self, word: str, firsts: dict[str, int]) -> int:
        number = self.vocabulary.ids.get(word, self.generated)
        if number < self.generated:
            return number
        return self.generated + firsts[word] if word in firsts else UNKNOWN


def _first_positions(passage: Passage) -> dict[str, int]:
    return {word: position for position, word in reversed(list(enumerate(passage.words)))}


def _hints(passage: Passage, firsts: dict[str, int]) -> np.ndarray:
    """For each token: its position, its word's first position and count, and a hyphen before it."""
    counts = Counter(passage.words)
    hints = [
        (position.bit_length(), firsts[word].bit_length(), counts[word], passage.is_hyphenated(position))
        for position, word in enumerate(passage.words)
    ]
    return np.minimum(hints, HINT_VALUES - 1) + HINT_VALUES * np.arange(HINT_KINDS)
