"""Playing a number of games between the same agents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from supplyline import BatchEnv, Scenario
from supplyline.rl.arguments import positive
from supplyline_agents.base import Array
from supplyline_agents.loading import AgentError, AgentSpec
from supplyline_agents.player import Orders, Player

from .scores import Score, score_of

MOST_GAMES_AT_ONCE = 128
MOST_CELLS_AT_ONCE = 2**20


@dataclass(frozen=True)
class Match:
    """A row for each game played. `agents` and `scores` have a column for each side."""

    seeds: Array
    agents: Array
    scores: Array
    turns: Array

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
    sides = len(scenario.sides)
    if len(agents) != sides:
        names = ", ".join(scenario.sides)
        raise AgentError(
            f"{scenario.name} needs {sides} agents, one for each of {names}; {len(agents)} given"
        )
    players = [Player(agent) for agent in agents]
    games = positive("games", games)
    rotations = 1 if fixed_seats else sides
    at_once = max(1, min(MOST_GAMES_AT_ONCE, MOST_CELLS_AT_ONCE // scenario.board.cell_count))
    parts = []
    for rotation in range(rotations):
        seating = np.roll(np.arange(sides), rotation)
        seeds = len(range(rotation, games, rotations))
        for first in range(0, seeds, at_once):
            count = min(at_once, seeds - first)
            scores, turns = _play_batch(
                scenario, [players[n] for n in seating], seed + first, count, on_progress
            )
            played = np.array(range(seed + first, seed + first + count))
            parts.append((played, np.tile(seating, (count, 1)), scores, turns))
    return Match(*map(np.concatenate, zip(*parts, strict=True)))


def _play_batch(
    scenario: Scenario, players: list[Player], seed: int, games: int, on_progress: Callable[[int], None]
) -> tuple[Array, Array]:
    """One game of each seed from `seed` on. The games that the batch restarts are ignored."""
    batch = BatchEnv(scenario, games)
    observations = batch.reset(seed)
    for side, player in enumerate(players):
        player.reset(seed, side)
    playing = np.ones((games, len(players)), bool)
    scores, turns = np.zeros(playing.shape), np.zeros(games, int)
    columns = np.eye(len(players), dtype=bool)
    while playing.any():
        actions = np.zeros(observations["legal"].shape[:-1], np.int64)
        orders: Orders = {}
        for player, column in zip(players, columns, strict=True):
            player.act(batch, observations, playing & column, actions, orders)
        observations, _, terminated, _, infos = batch.step(actions, orders)
        ended, over = playing & terminated, playing.any(axis=1) & infos["restarted"]
        for player, column in zip(players, columns, strict=True):
            player.finish(batch, ended & column, infos["outcome"], infos["turn"])
        scores[ended] = (infos["outcome"][ended] + 1) / 2
        turns[over] = infos["turn"][over]
        playing &= ~terminated
        on_progress(int(over.sum()))
    return scores, turns
