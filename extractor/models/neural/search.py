"""Beam search, over all the hypotheses of all the documents of a batch at once."""

from typing import NamedTuple

import torch
from torch import Tensor

from extractor.models.neural.networks import CopyNetwork, Encoded, History
from extractor.models.neural.words import END, LONGEST_PHRASE, START


class Hypothesis(NamedTuple):
    labels: list[int]
    probability: float


def beam_search(
    network: CopyNetwork, encoded: Encoded, history: History | None, allowed: Tensor, width: int, best: int
) -> list[list[Hypothesis]]:
    """For each document, the `best` likeliest phrases found, made of its `allowed` labels.

    Every prefix in the beam is also scored as a whole phrase, so ending one takes no room in the beam.
    """
    documents = torch.arange(len(allowed), device=allowed.device).unsqueeze(1)
    prefixes = torch.full((len(allowed), 1, 1), START, device=allowed.device)
    chances, state = torch.ones_like(prefixes[..., 0], dtype=torch.float), None
    phrases: list[Tensor] = []
    ended = chances[:, :0]
    for length in range(LONGEST_PHRASE + 1):
        steps = network.read(encoded, prefixes[..., -1:], state)
        following = network.probabilities(encoded, steps, history)[:, :, 0].mul_(chances.unsqueeze(-1))
        if length:
            phrases.append(
                torch.nn.functional.pad(prefixes[..., 1:], (0, LONGEST_PHRASE - length), value=END)
            )
            ended = torch.cat([ended, following[..., END]], 1)
        following = following.mul_(allowed.unsqueeze(1)).flatten(1)
        chances, choices = following.topk(min(width, following.size(1)))
        # A longer phrase is never likelier than its prefix, so prefixes below the bar can be dropped.
        bar = ended.topk(best).values[:, -1:] if ended.size(1) >= best else 0
        alive = int((chances > bar).sum(1).max())
        if not alive:
            break
        chances, choices = chances[:, :alive], choices[:, :alive]
        parents, labels = choices // allowed.size(1), choices % allowed.size(1)
        prefixes = torch.cat([prefixes[documents, parents], labels.unsqueeze(-1)], -1)
        state = steps.states[documents, parents, 0]
    return _likeliest(torch.cat(phrases, 1), ended, best) if phrases else [[] for _ in allowed]


def _likeliest(phrases: Tensor, chances: Tensor, best: int) -> list[list[Hypothesis]]:
    chances, order = chances.topk(min(best, chances.size(1)))
    return [
        [
            Hypothesis([label for label in labels if label != END], chance)
            for labels, chance in zip(rows[kept].tolist(), top.tolist(), strict=True)
            if chance > 0
        ]
        for rows, kept, top in zip(phrases, order, chances, strict=True)
    ]
