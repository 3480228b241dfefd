"""Seating an agent at games of a `BatchEnv`."""

import contextlib
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import supplyline
from supplyline import BatchEnv
from supplyline.game.orders import Answer, checked_actions, sort_answers

from .base import Agent, Array, BatchAgent, Observations, Result, agent_seed
from .loading import AgentError, AgentSpec, agent_factory

Orders = dict[int, dict[str, Answer]]

_OUR_FOLDERS = (Path(supplyline.__file__).parent, Path(__file__).parent)


class Player:
    """Plays seats, each a game and a side. One batch agent serves all; any other is built for each game."""

    def __init__(self, spec: AgentSpec) -> None:
        self._make = agent_factory(spec)
        self.name = getattr(spec, "__name__", repr(spec)) if callable(spec) else os.fspath(spec)
        first = self._make()
        self._shared = first if isinstance(first, BatchAgent) and _has_no_hooks(first) else None
        self._seated: dict[tuple[int, int], Agent] = {}
        self._seeds = np.random.default_rng()

    def reset(self, *context: object) -> None:
        """Leave all seats. The same context leads to the same play."""
        self.leave()
        self._seeds = np.random.default_rng(agent_seed(*context))
        if self._shared:
            self._shared.reset(self._new_seed())

    def leave(self) -> None:
        """Leave all seats, so that no agent carries its memory into another game."""
        self._seated.clear()

    def act(
        self, batch: BatchEnv, observations: Observations, seats: Array, actions: Array, orders: Orders
    ) -> None:
        """Fill in `actions` and `orders` for `batch.step`, where `seats[game, side]` is true."""
        if self._shared and seats.any():
            with self._blamed():
                chosen = self._shared.act_batch({key: array[seats] for key, array in observations.items()})
                actions[seats] = checked_actions(chosen, actions[seats].shape, "its actions")
            return
        for game, index in np.argwhere(seats).tolist():
            side = batch.sides[index]
            view = batch.view(game, side)
            with self._blamed():
                answer = self._agent_at(game, index).act(view)
                actions[game, index] = 0
                if given := sort_answers(batch.scenario, {side: answer}, actions[game]):
                    orders.setdefault(game, {}).update(given)

    def finish(self, batch: BatchEnv, seats: Array, outcomes: Array, turns: Array) -> None:
        """Tell the agents in these seats how their games ended, and let them go."""
        for game, side in np.argwhere(seats).tolist() if self._seated else ():
            agent = self._seated.pop((game, side), None)
            if agent is not None and hasattr(agent, "finish"):
                with self._blamed():
                    agent.finish(
                        Result(batch.sides[side], (int(outcomes[game, side]) + 1) / 2, int(turns[game]))
                    )

    def _agent_at(self, game: int, side: int) -> Agent:
        if (game, side) not in self._seated:
            agent = self._seated[game, side] = self._make()
            if hasattr(agent, "reset"):
                agent.reset(self._new_seed())
        return self._seated[game, side]

    def _new_seed(self) -> int:
        return int(self._seeds.integers(2**32))

    @contextlib.contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise AgentError(f"{self.name} failed{_where(error)}: {type(error).__name__}: {error}") from error


def _has_no_hooks(agent: BatchAgent) -> bool:
    """A subclass with its own `act` or a `finish` expects to be called game by game."""
    return type(agent).act is BatchAgent.act and not hasattr(agent, "finish")


def _where(error: Exception) -> str:
    """The last line of the agent's own code that the error passed through, if it did."""
    frames = traceback.extract_tb(error.__traceback__)
    libraries = [*(Path(folder) for folder in (sys.prefix, sys.base_prefix)), *_OUR_FOLDERS]
    own = [frame for frame in frames if not any(map(Path(frame.filename).is_relative_to, libraries))]
    return f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
