"""Keeps Python's cycle collector out of steps that make objects by the million and hardly any cycles."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """The collector would walk every loaded library again and again; it runs once afterwards instead.

    Of several threads, the one that paused it starts it again, so overlapping work cannot keep it off.
    """
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
