"""Games of any number of sides as results between two agents, and the cross table of those."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from supplyline_agents.base import Array

from ..scores import Score, score_of


class Duels(NamedTuple):
    """A row for each result between two agents. `first` is the lower index, and `score` is its score."""

    first: Array
    second: Array
    score: Array
    sample: Array

    def between(self, agent: int, other: int) -> tuple[Array, Array]:
        """The scores of `agent` against `other`, and their samples."""
        rows = (self.first == min(agent, other)) & (self.second == max(agent, other))
        return self.score[rows] if agent < other else 1 - self.score[rows], self.sample[rows]


class Pairing(NamedTuple):
    results: int
    score: Score


CrossTable = dict[tuple[int, int], Pairing]


def duels_of(
    agents: Array, scores: Array, samples: Array, alliances: Sequence[object] | None = None
) -> Duels:
    """`agents` and `scores` are shaped (games, sides). `samples` has each game's seed, or its series.

    Allies are not compared, nor is an agent with itself. Nor are two losers: calling that a draw would pull
    their ratings together whenever a third was strong.
    """
    teams = range(agents.shape[1]) if alliances is None else alliances
    rivals = [(a, b) for a, b in itertools.combinations(range(len(teams)), 2) if teams[a] != teams[b]]
    left, right = np.array(rivals, int).reshape(-1, 2).T
    one, other = agents[:, left], agents[:, right]
    counted = (one != other) & (scores[:, left] + scores[:, right] > 0)
    lead = np.sign(scores[:, left] - scores[:, right]) * np.where(one < other, 1, -1)
    return Duels(
        first=np.minimum(one, other)[counted],
        second=np.maximum(one, other)[counted],
        score=(1 + lead[counted]) / 2,
        sample=np.broadcast_to(samples[:, None], counted.shape)[counted],
    )


def cross_table(duels: Duels) -> CrossTable:
    """By (agent, opponent), both ways round. A pair with no results is left out."""
    table = {}
    for pair in sorted(set(zip(duels.first.tolist(), duels.second.tolist(), strict=True))):
        for agent, other in (pair, pair[::-1]):
            scores, samples = duels.between(agent, other)
            table[agent, other] = Pairing(len(scores), score_of(scores, samples))
    return table
