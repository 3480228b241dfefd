"""What an agent is."""

import abc
import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from supplyline import Order, View

Array = NDArray[Any]
Observations = Mapping[str, Array]


class Result(NamedTuple):
    """How a game ended for one side. `score` is 1 for a win, 0.5 for a draw and 0 for a loss."""

    side: str
    score: float
    turns: int


class Agent(Protocol):
    """Built with no arguments. It may have `reset(seed)` and `finish(result)`, called around each game."""

    def act(self, view: View) -> Sequence[Order] | Array: ...


class BatchAgent(abc.ABC):
    """An agent that needs only observations and remembers nothing, so one call can serve many games."""

    def __init__(self) -> None:
        self.rng = np.random.default_rng()

    def reset(self, seed: int | None = None) -> None:
        self.rng = np.random.default_rng(seed)

    @abc.abstractmethod
    def act_batch(self, observations: Observations) -> Array:
        """From arrays shaped (games, ...) to actions shaped (games, slots)."""

    def act(self, view: View) -> Array:
        return self.act_batch({key: array[None] for key, array in view.observation.items()})[0]


def agent_seed(*context: object) -> int:
    """A seed for an agent, hashed so that it is not the game's own. It does not stop a search for that."""
    return int.from_bytes(hashlib.blake2b(repr(context).encode(), digest_size=4).digest())
