"""Where a training stands, saved so that it can go on after an interruption."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import nn

from extractor.errors import ModelError
from extractor.models.neural.storage import read_tensors, write_tensors

CHECKPOINT = "checkpoint.safetensors"


@dataclass
class Standing:
    recipe: dict[str, Any]  # all that decides the result: only a training with the same one may resume
    step: int = 0
    curve: list[dict[str, float]] = field(default_factory=list)  # an entry a check on held-out data

    @property
    def checks_since_best(self) -> int:
        losses = [check["held_out_loss"] for check in self.curve]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


def save_checkpoint(
    folder: Path, standing: Standing, network: nn.Module, optimiser: torch.optim.Optimizer
) -> None:
    tensors = dict(network.state_dict())
    for number, moments in optimiser.state_dict()["state"].items():
        tensors.update({f"{number}/{name}": tensor for name, tensor in moments.items()})
    write_tensors(folder / CHECKPOINT, tensors, {"standing": asdict(standing)})


def resume(
    folder: Path, recipe: dict[str, Any], network: nn.Module, optimiser: torch.optim.Optimizer
) -> Standing:
    """Restore the network and optimiser from the folder's checkpoint, if it has one."""
    path = folder / CHECKPOINT
    if not path.exists():
        return Standing(recipe)
    tensors, facts = read_tensors(path)
    standing = Standing(**facts["standing"])
    if changed := [name for name, value in recipe.items() if standing.recipe.get(name) != value]:
        raise ModelError(
            f"{folder} holds an unfinished training that differs in: {', '.join(changed)}. "
            f"Repeat its command to resume it, choose another folder, or delete {path} to start afresh."
        )
    network.load_state_dict({name: tensors.pop(name) for name in network.state_dict()})
    state = optimiser.state_dict()
    for key, tensor in tensors.items():
        number, name = key.split("/")
        state["state"].setdefault(int(number), {})[name] = tensor
    optimiser.load_state_dict(state)
    return standing
