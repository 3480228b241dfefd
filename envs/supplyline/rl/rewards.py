"""Rewards: the weighted change in each side's potential."""

import math
import numbers
from typing import Any

import numpy as np

from ..encoding.potentials import Potentials, RewardTerm
from ..encoding.stepping import MEASURE
from ..engine.records import Array
from ..game.arena import Arena

TERM_NAMES = tuple(part.label for part in RewardTerm)

TERRITORY_WEIGHT = 1.0
SUPPLY_WEIGHT = 0.25
OUTCOME_WEIGHT = 1.0


class RewardParts(dict[str, float]):
    """A dict that also converts to a tensor of its values, as TorchRL requires of everything in an info."""

    def __dlpack__(self, **options: Any) -> Any:
        return self._as_array().__dlpack__(**options)

    def __dlpack_device__(self) -> Any:
        return self._as_array().__dlpack_device__()

    def _as_array(self) -> Array:
        return np.array(list(self.values()), np.float32)


class Scorer:
    """Follows the potentials of an arena's games."""

    def __init__(self, games: int, sides: int, territory: float, supply: float, outcome: float) -> None:
        for name, weight in zip(TERM_NAMES, (territory, supply, outcome), strict=True):
            if not (isinstance(weight, numbers.Real) and math.isfinite(weight)):
                raise ValueError(f"{name}_weight must be a finite number, not {weight!r}")
        self.weights = np.array([territory, supply, outcome], float)
        self.potentials = Potentials(
            np.zeros((games, sides, len(RewardTerm))), np.zeros((games, sides), bool)
        )

    def measure(self, arena: Arena, games: Array, thread: int = 0) -> None:
        arena.run(MEASURE, games, thread, potentials=self.potentials)

    def parts_since(self, earlier_parts: Array) -> Array:
        return (self.potentials.terms - earlier_parts) * self.weights
