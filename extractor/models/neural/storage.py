"""A trained network on disk: one safetensors file, with its shape and vocabulary as metadata."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from extractor.drafts import drafted
from extractor.errors import ModelError
from extractor.models.neural.networks import NETWORKS, CopyNetwork
from extractor.models.neural.sizes import Shape
from extractor.models.neural.words import Vocabulary

FORMAT = 1
WEIGHTS = "weights.safetensors"


def write_tensors(path: Path, tensors: dict[str, Tensor], facts: dict[str, Any]) -> None:
    """Replace `path` in one step, so that an interruption leaves the previous file whole."""
    copies = {name: tensor.to("cpu", copy=True) for name, tensor in tensors.items()}
    with drafted(path) as draft:
        draft.write_bytes(save(copies, {"keyjury": json.dumps({"format": FORMAT, **facts})}))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safe_open(path, "pt") as file:
            facts = json.loads(file.metadata()["keyjury"])
            if facts["format"] > FORMAT:
                raise ModelError(f"{path} was written by a newer keyjury. Upgrade keyjury to use it.")
            return {name: file.get_tensor(name) for name in file.keys()}, facts  # noqa: SIM118
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise _damaged(path) from error


def save_network(folder: Path, kind: str, network: CopyNetwork, vocabulary: Vocabulary) -> None:
    facts = {"kind": kind, "shape": asdict(network.shape), "words": vocabulary.words}
    write_tensors(folder / WEIGHTS, network.state_dict(), facts)


def load_network(folder: Path) -> tuple[CopyNetwork, Vocabulary]:
    tensors, facts = read_tensors(folder / WEIGHTS)
    try:
        network = NETWORKS[facts["kind"]](Shape(**facts["shape"]))
        network.load_state_dict(tensors)
        return network.eval(), Vocabulary(facts["words"])
    except (KeyError, TypeError, ValueError, RuntimeError) as error:
        raise _damaged(folder / WEIGHTS) from error


def _damaged(path: Path) -> ModelError:
    return ModelError(f"{path} is missing or damaged. Copy it again, or delete it and run `keyjury train`.")
