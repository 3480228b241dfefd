"""Fitting a graph into a board's neighbour table, and giving its nodes places."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...engine.codes import DIRECTIONS, NONE
from ...engine.records import Array

Edge = tuple[int, int]

TRACKS = DIRECTIONS // 2  # pairs of opposite directions


def neighbour_table(nodes: int, edges: Sequence[Edge]) -> Array:
    """Each node's neighbour in each direction, or NONE. The way back is always the opposite direction.

    Petersen's theorem says that this can be done whenever no node has more edges than there are directions.
    Each edge is pointed one way, and given a track that no other edge out of its start or into its end has.
    """
    ahead, behind = ([[NONE] * TRACKS for _ in range(nodes)] for _ in range(2))
    for start, end in _pointed(nodes, edges):
        track, spare = ahead[start].index(NONE), behind[end].index(NONE)
        # Free the track at the end, by swapping the two along the path on which they alternate.
        node, table, taken = NONE if behind[end][track] == NONE else end, behind, track
        while node != NONE:
            row = table[node]
            node, table, taken = row[taken], ahead if table is behind else behind, track + spare - taken
            row[track], row[spare] = row[spare], row[track]
        ahead[start][track], behind[end][track] = end, start
    return np.hstack([ahead, np.fliplr(behind)])


def _pointed(nodes: int, edges: Sequence[Edge]) -> Iterator[Edge]:
    """Walk the edges, first from nodes that have an odd number, so each is left about as often as entered."""
    unwalked: list[set[int]] = [set() for _ in range(nodes)]
    for first, second in edges:
        unwalked[first].add(second)
        unwalked[second].add(first)
    for parity in (1, 0):
        for start in range(nodes):
            here, sets_out = start, len(unwalked[start]) % 2 == parity
            while sets_out and unwalked[here]:
                there = min(unwalked[here])
                unwalked[here].remove(there)
                unwalked[there].remove(here)
                yield here, there
                here = there


def hops_between(nodes: int, edges: Sequence[Edge]) -> Array:
    """The fewest edges between each pair of nodes. Those not joined count as farther than any that are."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import shortest_path

    starts, ends = np.array(edges, np.int32).reshape(-1, 2).T
    graph = coo_array((np.ones(len(edges)), (starts, ends)), (nodes, nodes))
    hops = shortest_path(graph.tocsr(), directed=False)
    return np.where(np.isinf(hops), hops[np.isfinite(hops)].max() + 1, hops).astype(np.int64)


def rough_places(hops: Array) -> Array:
    """A row and a column for each node, from its distances to three far apart. All are integers."""
    west = hops[0].argmax()
    east = hops[west].argmax()
    north = np.minimum(hops[west], hops[east]).argmax()
    return np.stack([2 * hops[north], hops[west] - hops[east]], axis=1)
