"""A grid as a SciPy graph, built with none of the engine's code, to check and time its routes against."""

import itertools

import numpy as np
from scipy import sparse


def grid_graph(costs, widths=None, wraps=False, by_line=None):
    """`costs` is that of entering each cell, or 0 where that is barred. `by_line` is (cells, their cost)."""
    rows, columns = costs.shape
    widths = np.ones(rows) if widths is None else widths
    row, column = np.nonzero(costs)
    edges = []
    for south, east in set(itertools.product((-1, 0, 1), repeat=2)) - {(0, 0)}:
        to_row, to_column = row + south, (column + east) % columns if wraps else column + east
        on_map = (to_row >= 0) & (to_row < rows) & (to_column >= 0) & (to_column < columns)
        r, c, to_r, to_c = row[on_map], column[on_map], to_row[on_map], to_column[on_map]
        price = costs[to_r, to_c]
        if by_line is not None:
            price = np.where(by_line[0][r, c] & by_line[0][to_r, to_c], np.minimum(price, by_line[1]), price)
        price = price * np.hypot(south, east * (widths[r] + widths[to_r]) / 2)
        keep = (price > 0) & (costs[r, to_c] > 0) & (costs[to_r, c] > 0)
        edges.append((price[keep], (r * columns + c)[keep], (to_r * columns + to_c)[keep]))
    prices, sources, targets = map(np.concatenate, zip(*edges, strict=True))
    return sparse.csr_array(
        (prices, (sources.astype(np.int32), targets.astype(np.int32))), shape=(costs.size,) * 2
    )
