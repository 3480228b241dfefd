"""Rollouts: plans played out in many determinizations of one view."""

from collections.abc import Callable, Sequence

import numpy as np

from ...encoding.observe import Observations
from ...encoding.stepping import ACT, RESOLVE
from ...engine.records import Array
from ...engine.state import Worlds
from ..allocation import as_bytes
from ..arena import Arena
from ..view import View
from .games import determinize

# A batch of rollouts is small enough to stay in the processor's cache, or failing that in memory.
MOST_AT_ONCE = 64
MOST_BYTES_AT_ONCE = 2**25

Evaluate = Callable[[Worlds, int], Array]  # the value of each of the first so many games


class Rollouts:
    """`count` samples of how a game might go on. Each has dice of its own, and one of the determinizations.

    A sample rolls the same dice every time that it is played, so two rollouts differ only by their actions.
    """

    def __init__(self, view: View, determinizations: int, count: int, rng: np.random.Generator) -> None:
        wanted = min(determinizations, count) if view.rules.fog else 1
        arenas = _alike([determinize(view, _new_seed(rng)) for _ in range(wanted)])
        self.count = count
        self._starts = Arena(arenas[0].scenario, count)
        self.worlds = self._starts.worlds  # the samples before any of them is played
        self.candidates = self._starts.candidates  # what each choice means: [sample, side, slot, choice]
        self._fields = _state_fields(arenas[0])
        for sample in range(count):
            self._copy(arenas[sample * len(arenas) // count], [0], self._starts, sample)
            self.worlds.status["seed"][sample] = _new_seed(rng)
        self.observations: Observations = self._starts.new_observations()
        self._starts.observe(np.arange(count), self.observations)
        size = sum(getattr(arenas[0].worlds, name).nbytes for name in self._fields)
        self._batch = Arena(arenas[0].scenario, min(MOST_AT_ONCE, 1 + MOST_BYTES_AT_ONCE // size))

    def play(self, samples: Array, actions: Array, turns: int, evaluate: Evaluate) -> Array:
        """The value of each rollout: a sample, and the [side, slot] actions, carried on for `turns`."""
        batches = (slice(n, n + self._batch.count) for n in range(0, len(samples), self._batch.count))
        return np.concatenate([self._play_batch(samples[b], actions[b], turns, evaluate) for b in batches])

    def _play_batch(self, samples: Array, actions: Array, turns: int, evaluate: Evaluate) -> Array:
        batch, count = self._batch, len(samples)
        self._copy(self._starts, samples, batch, 0)
        _take(self.candidates, samples, batch.candidates[:count])
        actions = np.ascontiguousarray(actions, np.int64)
        for _ in range(turns):
            batch.run(ACT | RESOLVE, np.flatnonzero(~batch.worlds.status["done"][:count]), actions=actions)
            actions = np.zeros_like(actions)
        return evaluate(batch.worlds, count)

    def _copy(self, source: Arena, games: Sequence[int] | Array, target: Arena, first: int) -> None:
        for name in self._fields:
            _take(getattr(source.worlds, name), games, getattr(target.worlds, name)[first:][: len(games)])


def _new_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**62))


def _alike(arenas: list[Arena]) -> list[Arena]:
    """Those with the same armies as the first, which can share its arena. Crowding can leave a unit out."""
    armies = [[(unit.id, unit.side, unit.type) for unit in arena.scenario.spec.units] for arena in arenas]
    return [arena for arena, army in zip(arenas, armies, strict=True) if army == armies[0]]


def _state_fields(single: Arena) -> list[str]:
    """The arrays that each game has to itself, but for the log of events, which a turn starts afresh."""
    arrays = zip(Worlds._fields, single.worlds, Arena(single.scenario, 2).worlds, strict=True)
    return [name for name, one, two in arrays if len(one) != len(two) and name != "events"]


def _take(source: Array, games: Sequence[int] | Array, target: Array) -> None:
    """NumPy's default mode would go through a buffer."""
    if source.size:
        np.take(as_bytes(source), games, axis=0, out=as_bytes(target), mode="clip")
