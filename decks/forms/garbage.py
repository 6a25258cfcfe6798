"""Keeping Python's search for garbage away from work on many cards, where it stalls every table."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """The first to finish starts it again, so overlapping imports cannot keep it off for good."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
