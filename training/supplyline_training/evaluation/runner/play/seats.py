"""An agent at one side of several games."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np

from supplyline.internal import Moves, checked_actions
from supplyline_agents import Agent, BatchAgent, Result
from supplyline_agents.internal import (
    AgentFactory,
    Array,
    ForfeitError,
    IsolatedAgent,
    OwnGlobals,
    blamed_on,
    checked_moves,
    seed_globals,
    takes_batches,
)

from .boards import Boards


class Seats:
    """Each game has an instance of its own, unless one instance would play them all just the same.

    An isolated agent's fault is noted in `forfeits`, by game. Any other agent's raises `AgentError`.
    With `own_globals`, each instance finds the global generators as it would in a process of its own.
    """

    def __init__(
        self, name: str, make: AgentFactory, side: int, games: int, own_globals: bool = False
    ) -> None:
        self._name, self._make, self._side = name, make, side
        self._globals = [OwnGlobals() for _ in range(games)] if own_globals else []
        self._shared: BatchAgent | None = None
        self._agents: list[Agent] = []
        self.forfeits: dict[int, ForfeitError] = {}

    def reset(self, seeds: Sequence[int]) -> None:
        """An agent remembers its series so far, unless it forfeited the last game."""
        for game, seed in enumerate(seeds):
            if game == len(self._agents):
                self._agents.append(self._shared or self._build(game, seed))
            agent = self._agents[game]
            if self.forfeits.pop(game, None) and isinstance(agent, IsolatedAgent):
                agent.leave()
            if game == 0 or not self._shared:
                with self._watching(game, seed):
                    if hasattr(agent, "reset"):
                        agent.reset(seed)

    def moves(self, boards: Boards, games: list[int]) -> dict[int, Moves]:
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

    def _build(self, game: int, seed: int) -> Agent:
        with self._drawing(game, seed):
            agent = self._make()
        if game == 0 and takes_batches(agent) and agent.deterministic:
            self._shared = agent
        return agent

    def _answer(self, agent: Agent, boards: Boards, game: int) -> Moves:
        if takes_batches(agent):
            return self._actions(agent, boards, [game])[0]
        return checked_moves(agent.act(boards.view(game, self._side)), boards.scenario.slots)

    def _actions(self, agent: BatchAgent, boards: Boards, games: list[int]) -> Array:
        chosen = agent.act_batch(boards.observations(games, self._side))
        return checked_actions(chosen, (len(games), boards.scenario.slots), "its actions").astype(np.uint8)

    @contextlib.contextmanager
    def _drawing(self, game: int, seed: int | None) -> Iterator[None]:
        with self._globals[game].in_use() if self._globals else contextlib.nullcontext():
            if self._globals and seed is not None:
                seed_globals(seed)
            yield

    @contextlib.contextmanager
    def _watching(self, game: int, seed: int | None = None) -> Iterator[None]:
        is_isolated = isinstance(self._agents[game], IsolatedAgent)
        try:
            with (
                contextlib.nullcontext() if is_isolated else blamed_on(self._name),
                self._drawing(game, seed),
            ):
                yield
        except ForfeitError as forfeit:
            self.forfeits[game] = forfeit
