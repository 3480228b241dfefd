"""Seating an agent at games of a `BatchEnv`."""

import numpy as np

from supplyline.internal import Games, Moves, checked_actions, copied_moves, sort_moves

from .base import Agent, Array, Observations, Result, agent_seed, takes_batches
from .blame import blamed_on
from .loading import AgentSpec, agent_factory, agent_name

Orders = dict[int, dict[str, Moves]]


class Player:
    """Plays seats, each a game and a side. One batch agent serves all; any other is built for each game."""

    def __init__(self, spec: AgentSpec) -> None:
        self._make = agent_factory(spec)  # first, since unpickling it imports the class of the others
        self.name = agent_name(spec)
        first = self._make()
        self._shared = first if takes_batches(first) else None
        self._seated: dict[tuple[int, int], Agent] = {}
        self._seeds = np.random.default_rng()

    def reset(self, *context: object, key: bytes = b"") -> None:
        """The same context leads to the same play. It is hashed with `key`, as by `agent_seed`."""
        self._seated.clear()
        self._seeds = np.random.default_rng(agent_seed(*context, key=key))
        if self._shared:
            with blamed_on(self.name):
                self._shared.reset(self._new_seed())

    def act(
        self, batch: Games, observations: Observations, seats: Array, actions: Array, orders: Orders
    ) -> None:
        """Fill in `actions` and `orders` for `batch.step`, where `seats[game, side]` is true."""
        if self._shared and seats.any():
            with blamed_on(self.name):
                chosen = self._shared.act_batch({key: array[seats] for key, array in observations.items()})
                actions[seats] = checked_actions(chosen, actions[seats].shape, "its actions")
            return
        for game, index in np.argwhere(seats).tolist():
            side = batch.sides[index]
            view = batch.view(game, side)
            with blamed_on(self.name):
                answer = copied_moves(batch.scenario, side, self._agent_at(game, index).act(view))
                actions[game, index] = 0
                if given := sort_moves(batch.scenario, {side: answer}, actions[game]):
                    orders.setdefault(game, {}).update(given)

    def finish(self, batch: Games, seats: Array, outcomes: Array, turns: Array) -> None:
        """Tell the agents in these seats how their games ended, and let them go."""
        for game, side in np.argwhere(seats).tolist() if self._seated else ():
            agent = self._seated.pop((game, side), None)
            if agent is not None and hasattr(agent, "finish"):
                with blamed_on(self.name):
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
