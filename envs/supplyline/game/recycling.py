"""Large arrays that are new to whoever gets them, without being new to the operating system."""

import weakref
from typing import Any

import numpy as np

from ..engine.records import Array

MOST_SPARES = 2


class Recycler:
    """Reuses an array's memory once nothing refers to it. Fresh pages would take longer to map than to fill."""

    def __init__(self, shape: tuple[int, ...], dtype: Any) -> None:
        self._shape, self._dtype = shape, dtype
        self._spares: list[Array] = []

    def take(self) -> Array:
        """An array with anything in it."""
        memory = self._spares.pop() if self._spares else np.empty(self._shape, self._dtype)
        # Seen through a memoryview, `flat` is the base of all its slices, and so outlives every one.
        flat = np.frombuffer(memory.data, self._dtype)
        weakref.finalize(flat, _keep, self._spares, memory)
        return flat.reshape(self._shape)


def _keep(spares: list[Array], memory: Array) -> None:
    if len(spares) < MOST_SPARES:
        spares.append(memory)
