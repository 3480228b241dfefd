"""The cheapest way to lay a line between two cells."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from supplyline.engine.records import Array
from supplyline.scenario.atlas import centre_of

from .raster import Cell

MARGIN = 6  # how many cells a line may stray outside the box around its ends
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))
CELL_KM = 40


def cheapest_line(cost: Array, start: Cell, end: Cell) -> tuple[list[Cell], float]:
    """The cells, and their kilometres weighted by `cost`, in which 0 is impassable. No way costs infinity."""
    corner = np.maximum(np.minimum(start, end) - MARGIN, 0)
    window = cost[tuple(map(slice, corner, np.maximum(start, end) + MARGIN + 1))]
    source, target = (np.ravel_multi_index(tuple(cell - corner), window.shape) for cell in (start, end))
    width = CELL_KM * np.cos(np.radians(centre_of((start[0] + end[0]) // 2, 0)[0]))
    totals, before = dijkstra(_graph(window, width), False, source, return_predecessors=True)
    if np.isinf(totals[target]):
        return [], np.inf
    cells = np.transpose(np.unravel_index(walk_back(before, target), window.shape)) + corner
    return [(row, column) for row, column in cells.tolist()], totals[target]


def walk_back(predecessors: Array, last: int | np.integer) -> list[int]:
    nodes = [int(last)]
    while (node := predecessors[nodes[-1]]) >= 0:
        nodes.append(node)
    return nodes


def _graph(cost: Array, width: float) -> coo_array:
    rows, columns = np.nonzero(cost)
    padded = np.pad(cost, (0, 1))  # index -1 lands in the padding too
    edges = []
    for down, across in STEPS:
        ahead = padded[rows + down, columns + across]
        open_ = (ahead > 0) & (padded[rows + down, columns] > 0) & (padded[rows, columns + across] > 0)
        # Whole numbers, so that ties fall the same way on every machine.
        km = round(np.hypot(down * CELL_KM, across * width))
        here = (rows * cost.shape[1] + columns)[open_]
        weights = km * (cost[rows, columns] + ahead)[open_] / 2
        edges.append((weights, here, here + down * cost.shape[1] + across))
    weights, starts, ends = map(np.concatenate, zip(*edges, strict=True))
    return coo_array((weights, (starts, ends)), shape=(cost.size, cost.size))
