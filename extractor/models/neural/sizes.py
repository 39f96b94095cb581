"""How large a network is and how it is trained, by the amount of data."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    """All that the weights depend on."""

    vocabulary: int  # words with an embedding of their own
    generated: int  # the first so many of them can be written without being in the text
    embedding: int
    encoder: int  # in each direction
    decoder: int
    hints: bool = True  # tell the network where words stand and how often, which the papers do not


@dataclass(frozen=True)
class Preset:
    shape: Shape
    dropout: float
    word_dropout: float  # the share of words read as unknown, which teaches copying by context
    learning_rate: float
    batch: int  # documents, each with all of its phrases
    epochs: int


PRESETS = {
    "tiny": Preset(Shape(4_000, 1_500, 48, 48, 64), 0.2, 0.1, 5e-3, batch=16, epochs=12),
    "small": Preset(Shape(12_000, 4_000, 96, 80, 128), 0.15, 0.05, 4e-3, batch=32, epochs=8),
    "large": Preset(Shape(50_000, 20_000, 150, 256, 300), 0.1, 0.02, 1e-3, batch=64, epochs=8),
    "paper": Preset(Shape(50_000, 50_000, 150, 300, 300, hints=False), 0.5, 0.0, 1e-4, batch=32, epochs=20),
}


def preset_for(records: int) -> str:
    if records < 2_000:
        return "tiny"
    return "small" if records < 100_000 else "large"
