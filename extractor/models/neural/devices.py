"""Where a network runs."""

import torch

from extractor.errors import ModelError


def choose_device(name: str) -> torch.device:
    """`auto` is an NVIDIA or AMD GPU if PyTorch sees one, then an Apple one, then the CPU."""
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:  # which one depends on PyTorch's build
        raise ModelError(
            f"PyTorch cannot use the device {name!r}. Use device=cpu, or install PyTorch for your GPU."
        ) from error
