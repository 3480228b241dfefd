"""Telling pockets from land that is only out of supply's range, on a board of squares."""

import numpy as np

from ..engine.records import Array
from ..scenario.boards.squares import SquareBoard
from .rows import UNKNOWN


def find_pockets(board: SquareBoard, alliances: Array, cut_off: Array, flowing: Array) -> Array:
    """The `cut_off` land that another alliance borders, and that adjoins no land where supply flows on.

    `alliances` has the holder of each cell, or UNKNOWN.
    """
    cells = np.flatnonzero(cut_off)
    around = _neighbours(board, cells)
    is_ours = alliances[around] == alliances[cells, None]
    is_foreign = ~is_ours & (alliances[around] != UNKNOWN)
    out_of_range = _flooded(board, alliances, cut_off, cells[(is_ours & flowing[around]).any(axis=1)])
    enclosed = cut_off & ~out_of_range
    return _flooded(board, alliances, enclosed, cells[is_foreign.any(axis=1) & enclosed[cells]])


def _flooded(board: SquareBoard, alliances: Array, within: Array, frontier: Array) -> Array:
    reached = np.zeros_like(within)
    while len(frontier):
        reached[frontier] = True
        around = _neighbours(board, frontier)
        is_new = within[around] & ~reached[around] & (alliances[around] == alliances[frontier, None])
        frontier = np.unique(around[is_new])
    return reached


def _neighbours(board: SquareBoard, cells: Array) -> Array:
    """The four of each, since supply cannot pass between two enemy corners. Off the map, the cell itself."""
    rows, columns = np.divmod(cells[:, None], board.columns)
    places = rows + np.array([-1, 1, 0, 0]), columns + np.array([0, 0, -1, 1])
    return np.ravel_multi_index(
        places, (board.rows, board.columns), ("clip", "wrap" if board.wraps else "clip")
    )
