"""Load a checkpoint's network and tokenizer with transformers."""

from typing import Any

from extractor import extras
from extractor.errors import ModelError
from extractor.models.baselines.checkpoints import Checkpoint, loading

_USUAL_WINDOW = 512
_UNSTATED = 10**6  # transformers gives a huge length to a tokenizer that states none


def load_pretrained(checkpoint: Checkpoint, auto_class: str, device: str) -> tuple[Any, Any]:
    """Return the network on its device, and a tokenizer whose `model_max_length` fits it."""
    transformers = extras.library("hf", "transformers")
    from extractor.models.neural.devices import choose_device

    place = choose_device(device)
    with loading(checkpoint):
        network = getattr(transformers, auto_class).from_pretrained(checkpoint.source, **checkpoint.options)
        tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint.source, **checkpoint.options)
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:  # what transformers makes up for missing files
        raise ModelError(f"{checkpoint.source} has no tokenizer. Save it there with `save_pretrained`.")
    tokenizer.model_max_length = _window(network.config, tokenizer.model_max_length)
    return network.to(place), tokenizer


def _window(config: Any, stated: int) -> int:
    positions = getattr(config, "max_position_embeddings", None)
    if not positions:
        return stated if stated < _UNSTATED else _USUAL_WINDOW
    return stated if stated <= positions else positions - 2  # RoBERTa's positions start at 2
