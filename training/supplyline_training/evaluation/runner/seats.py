"""An agent at one side of several games."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np

from supplyline.game.answers import Answer, checked_actions
from supplyline_agents import Agent, BatchAgent, Result
from supplyline_agents.base import Array, checked_answer, takes_batches
from supplyline_agents.blame import blamed_on
from supplyline_agents.isolation.agent import IsolatedAgent
from supplyline_agents.isolation.protocol import ForfeitError
from supplyline_agents.loading import AgentFactory

from .boards import Boards


class Seats:
    """Each game has an instance of its own, unless one instance would play them all just the same.

    An isolated agent's fault is noted in `forfeits`, by game. Any other agent's raises `AgentError`.
    """

    def __init__(self, name: str, make: AgentFactory, side: int, games: int) -> None:
        self._name, self._side = name, side
        first = make()
        self._shared = first if takes_batches(first) and first.deterministic else None
        self._agents: list[Agent] = [first, *(self._shared or make() for _ in range(games - 1))]
        self.forfeits: dict[int, ForfeitError] = {}

    def reset(self, seeds: Sequence[int]) -> None:
        """An agent remembers its series so far, unless it forfeited the last game."""
        for game, (agent, seed) in enumerate(zip(self._agents, seeds, strict=True)):
            if self.forfeits.pop(game, None) and isinstance(agent, IsolatedAgent):
                agent.leave()
            if hasattr(agent, "reset") and (game == 0 or not self._shared):
                with self._watching(game):
                    agent.reset(seed)

    def answers(self, boards: Boards, games: list[int]) -> dict[int, Answer]:
        """By game: an array of integers or a list of orders, or nothing from an agent that has forfeited."""
        if self._shared and games:
            with blamed_on(self._name):
                return dict(zip(games, self._actions(self._shared, boards, games), strict=True))
        answers = {}
        for game in games:
            with self._watching(game):
                answers[game] = self._answer(self._agents[game], boards, game)
        return answers

    def finish(self, game: int, result: Result) -> None:
        if game not in self.forfeits and hasattr(agent := self._agents[game], "finish"):
            with self._watching(game):
                agent.finish(result)

    def _answer(self, agent: Agent, boards: Boards, game: int) -> Answer:
        if takes_batches(agent):
            return self._actions(agent, boards, [game])[0]
        return checked_answer(agent.act(boards.view(game, self._side)), boards.scenario.slots)

    def _actions(self, agent: BatchAgent, boards: Boards, games: list[int]) -> Array:
        chosen = agent.act_batch(boards.observations(games, self._side))
        return checked_actions(chosen, (len(games), boards.scenario.slots), "its actions").astype(np.uint8)

    @contextlib.contextmanager
    def _watching(self, game: int) -> Iterator[None]:
        is_isolated = isinstance(self._agents[game], IsolatedAgent)
        try:
            with contextlib.nullcontext() if is_isolated else blamed_on(self._name):
                yield
        except ForfeitError as forfeit:
            self.forfeits[game] = forfeit
