"""Playing a number of games between the same agents, in this process and with no ledger."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from supplyline import Scenario
from supplyline.rl.arguments import positive
from supplyline_agents.base import Array
from supplyline_agents.loading import AgentSpec, agent_factory, agent_name

from .runner.answers import unpacked
from .runner.boards import Turn, games_at_once
from .runner.games import check_lineup, play_games
from .runner.records import Outcome
from .runner.seats import Seats
from .scores import Score, score_of


@dataclass(frozen=True)
class Match:
    """A row for each game played. `agents` and `scores` have a column for each side."""

    seeds: Array
    agents: Array
    scores: Array
    turns: Array
    first_answers: list[Turn]  # of the first game, in which the agents take the sides in order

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
    entrants = [(agent_name(agent), agent_factory(agent)) for agent in agents]
    games, at_once = positive("games", games), games_at_once(scenario)
    rotations = 1 if fixed_seats else len(agents)
    seeds, seatings, outcomes = list[int](), list[list[int]](), list[Outcome]()
    for rotation in range(rotations):
        seating = np.roll(np.arange(len(agents)), rotation).tolist()
        its_seeds = range(seed, seed + len(range(rotation, games, rotations)))
        for first in range(0, len(its_seeds), at_once):
            batch = its_seeds[first : first + at_once]
            lineup = [Seats(*entrants[agent], side, len(batch)) for side, agent in enumerate(seating)]
            outcomes += play_games(scenario, lineup, batch, lambda: on_progress(1))
        seeds += its_seeds
        seatings += [seating] * len(its_seeds)
    scores, turns = [outcome.scores for outcome in outcomes], [outcome.turns for outcome in outcomes]
    return Match(
        np.array(seeds), np.array(seatings), np.array(scores), np.array(turns), unpacked(outcomes[0].answers)
    )
