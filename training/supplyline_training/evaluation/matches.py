"""Playing a number of games between the same agents, in this process and with no ledger."""

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from supplyline import Scenario
from supplyline.internal import positive
from supplyline_agents.internal import (
    LOADING_SEED,
    AgentSpec,
    Array,
    OwnGlobals,
    agent_factory,
    agent_name,
    runs_users_code,
    seed_globals,
)

from .runner.play.boards import Turn, games_at_once
from .runner.play.games import check_lineup, play_games
from .runner.play.moves import unpacked
from .runner.play.seats import Seats
from .scores import Score, score_of


@dataclass(frozen=True)
class Match:
    """A row for each game played. `agents` and `scores` have a column for each side."""

    seeds: Array
    agents: Array
    scores: Array
    turns: Array
    first_moves: list[Turn]  # of the first game, in which the agents take the sides in order

    def of_agent(self, agent: int) -> Score:
        return score_of(self.scores[self.agents == agent], self.seeds)

    def of_side(self, side: int) -> Score:
        return score_of(self.scores[:, side], self.seeds)

    @property
    def draws(self) -> int:
        return int((self.scores.max(axis=1) < 1).sum())


def play_match(
    scenario: Scenario,
    agents: Sequence[AgentSpec],
    games: int,
    seed: int = 0,
    fixed_seats: bool = False,
    on_progress: Callable[[int], None] = lambda games: None,
) -> Match:
    """Agents take the sides in order. Unless seats are fixed, they play each seed from every seat."""
    check_lineup(scenario, agents)
    entrants = list(map(_seater, agents))
    games, at_once = positive("games", games), games_at_once(scenario)
    rotations = 1 if fixed_seats else len(agents)
    batches, first_moves = list[tuple[Array, ...]](), None
    for rotation in range(rotations):
        seating = np.roll(np.arange(len(agents)), rotation)
        its_seeds = range(seed, seed + len(range(rotation, games, rotations)))
        for first in range(0, len(its_seeds), at_once):
            batch = its_seeds[first : first + at_once]
            lineup = [entrants[agent](side, len(batch)) for side, agent in enumerate(seating)]
            outcomes = play_games(scenario, lineup, batch, lambda: on_progress(1))
            first_moves = first_moves or unpacked(outcomes[0].moves)
            scores, turns = [each.scores for each in outcomes], [each.turns for each in outcomes]
            batches.append(tuple(map(np.array, (batch, [seating] * len(batch), scores, turns))))
    seeds, seatings, all_scores, all_turns = map(np.concatenate, zip(*batches, strict=True))
    return Match(seeds, seatings, all_scores, all_turns, first_moves or [])


def _seater(agent: AgentSpec) -> Callable[[int, int], Seats]:
    """From a side and a number of games to its seats. A user's agent draws as it does in a tournament."""
    with OwnGlobals().in_use():
        seed_globals(LOADING_SEED)
        make = agent_factory(agent)
    is_users = callable(agent) or runs_users_code(os.fspath(agent))
    return functools.partial(Seats, agent_name(agent), make, own_globals=is_users)
