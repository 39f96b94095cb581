"""What the benchmark's and a study's paired comparisons share."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

TIE = 1e-9  # scores this close differ only by rounding

_P = TypeVar("_P", float, float | None)


def holm(p_values: Sequence[_P]) -> list[_P]:
    """Correct for the number of tests, so that the chance of any false finding stays at the level.

    None stands for a test that was not made, and stays.
    """
    tested = sorted((p_value, index) for index, p_value in enumerate(p_values) if p_value is not None)
    corrected, highest = list(p_values), 0.0
    for place, (p_value, index) in enumerate(tested):
        highest = max(highest, min(p_value * (len(tested) - place), 1.0))
        corrected[index] = highest
    return corrected


def wins_ties_losses(differences: ArrayLike) -> tuple[int, int, int]:
    values = np.asarray(differences)
    wins, losses = int((values > TIE).sum()), int((values < -TIE).sum())
    return wins, len(values) - wins - losses, losses
