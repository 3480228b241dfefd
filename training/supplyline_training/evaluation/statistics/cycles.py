"""Rock, paper, scissors: where no one order of strength fits the cross table."""

import numpy as np

from .duels import CrossTable


def find_cycles(table: CrossTable) -> list[tuple[int, ...]]:
    """Each agent of a cycle beats the next, and the last the first, with an interval wholly above a half.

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
