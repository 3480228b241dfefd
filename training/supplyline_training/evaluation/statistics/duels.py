"""Results between two agents, and the cross table of those."""

from typing import NamedTuple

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
