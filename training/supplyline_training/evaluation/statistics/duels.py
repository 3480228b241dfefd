"""Results between two agents, the cross table of those, and its cycles."""

from typing import NamedTuple

import numpy as np

from supplyline_agents.internal import Array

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


class HeadToHead(NamedTuple):
    results: int
    score: Score


CrossTable = dict[tuple[int, int], HeadToHead]


def cross_table(duels: Duels) -> CrossTable:
    """By (agent, opponent), both ways round. A pair with no results is left out."""
    table = {}
    for pair in sorted(set(zip(duels.first.tolist(), duels.second.tolist(), strict=True))):
        for agent, other in (pair, pair[::-1]):
            scores, samples = duels.between(agent, other)
            table[agent, other] = HeadToHead(len(scores), score_of(scores, samples))
    return table


def find_cycles(table: CrossTable) -> list[tuple[int, ...]]:
    """Rock, paper, scissors: where no one order of strength fits the table.

    Each agent of a cycle beats the next, and the last the first, with an interval wholly above a half.
    Every such win that lies on a cycle is in at least one of these, by the shortest way round.
    """
    from scipy.sparse.csgraph import shortest_path

    agents = 1 + max((agent for agent, _ in table), default=0)
    beats = np.zeros((agents, agents))
    for pair, pairing in table.items():
        beats[pair] = pairing.score.low > 0.5
    lengths, before = shortest_path(beats, unweighted=True, return_predecessors=True)
    cycles = set()
    for winner, loser in np.argwhere(np.isfinite(lengths.T) & (beats > 0)).tolist():
        cycle = [winner]
        while cycle[0] != loser:
            cycle.insert(0, int(before[loser, cycle[0]]))
        start = cycle.index(min(cycle))
        cycles.add((*cycle[start:], *cycle[:start]))
    return sorted(cycles, key=lambda cycle: (len(cycle), cycle))
