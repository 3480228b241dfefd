"""What an agent is."""

import abc
import functools
import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeGuard

import numpy as np
from numpy.typing import NDArray

from supplyline import Order, Scenario, View

Array = NDArray[Any]
Observations = Mapping[str, Array]


class Result(NamedTuple):
    """How a game ended for one side. `score` is 1 for a win, 0.5 for a draw and 0 for a loss."""

    side: str
    score: float
    turns: int


class Agent(Protocol):
    """Built with no arguments. It may have `reset(seed)` and `finish(result)`, called around each game."""

    def act(self, view: View) -> Sequence[Order] | Array:
        """The side's orders or action for this turn."""


class BatchAgent(abc.ABC):
    """An agent that needs only observations and remembers nothing, so one call can serve many games.

    A match gives each game an instance, with a generator of its own, unless the class is `deterministic`:
    it draws no random numbers, and a game's action does not depend on what else is in the batch.
    A subclass may add chance, so each class makes that promise for itself.
    """

    deterministic = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.deterministic = vars(cls).get("deterministic", False)

    def __init__(self) -> None:
        self.rng = np.random.default_rng()

    def reset(self, seed: int | None = None) -> None:
        """Seed `self.rng`."""
        self.rng = np.random.default_rng(seed)

    @abc.abstractmethod
    def act_batch(self, observations: Observations) -> Array:
        """From arrays shaped (games, ...) to actions shaped (games, slots)."""

    def act(self, view: View) -> Array:
        """`act_batch`, on a batch of one."""
        return self.act_batch({key: array[None] for key, array in view.observation.items()})[0]


def takes_batches(agent: Agent) -> TypeGuard[BatchAgent]:
    """A subclass with its own `act` or a `finish` expects to be called with views, game by game."""
    return (
        isinstance(agent, BatchAgent) and type(agent).act is BatchAgent.act and not hasattr(agent, "finish")
    )


def agent_seed(*context: object, key: bytes = b"") -> int:
    """A seed for an agent, hashed so that it is not the game's own. Without a key, a search can undo that."""
    return int.from_bytes(hashlib.blake2b(repr(context).encode(), digest_size=4, key=key).digest())


@functools.lru_cache(8)
def secret_of(scenario: Scenario) -> bytes:
    """A key for `agent_seed` that every rerun has and no view does: the set-up of all the armies."""
    armies = sorted(repr((unit.id, unit.side, unit.type, unit.at)) for unit in scenario.spec.units)
    return hashlib.blake2b("".join(armies).encode()).digest()
