"""Boards: the only place that knows how rows and columns become cell ids and neighbours."""

import operator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.codes import CELL, DIRECTIONS, FAR, NONE
from ...engine.records import Array, table
from ...engine.state import Link, Place
from ...messages import brief

Cell = tuple[int, int]

STEPS = [(0, 1), (1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (-1, 0), (0, -1)]  # opposites mirror
# The order in which a side tries them, and is offered them, from its own seat: straight ones first.
COMPASS = [(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
SEAT_SIGNS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]  # south and east, in the order of `Side.seat`
DISTRICT_SIDE = 16


def unlinked(cells: int) -> Array:
    """A neighbour table in which no cell has a neighbour yet."""
    links = table(Link, cells, DIRECTIONS)
    links["cell"], links["length"] = np.arange(cells)[:, None], CELL
    links["left"] = links["right"] = np.arange(DIRECTIONS)
    return links


def without_diagonals(links: Array) -> Array:
    """Four neighbours, and every step as long as any other."""
    straight = unlinked(len(links))
    straight["cell"] = np.where(links["left"] == links["right"], links["cell"], straight["cell"])
    return straight


@dataclass(frozen=True)
class SquareBoard:
    rows: int
    columns: int
    cell_km: float

    @property
    def cell_count(self) -> int:
        return self.rows * self.columns

    def index(self, cell: Any) -> int:
        """The id of a (row, column) pair. Raises ValueError for anything that is not a cell of this board."""
        try:
            row, column = map(operator.index, cell)
        except (TypeError, ValueError):
            raise ValueError(f"a cell is a (row, column) pair of integers, not {brief(cell)}") from None
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            size = f"{self.rows} rows by {self.columns} columns"
            raise ValueError(f"{brief((row, column))} is off the map of {size}")
        return row * self.columns + column

    def index_at(self, at: Any) -> int:
        """The id of a resolved scenario's `at`, which is a row and a column on every kind of board."""
        return SquareBoard.index(self, at)

    def position(self, cell: Any) -> list[int]:
        """A cell as such an `at`."""
        return list(divmod(self.index(cell), self.columns))

    def cell(self, index: int) -> Cell:
        return divmod(int(index), self.columns)

    def cells(self, indices: Array) -> list[Cell]:
        rows, columns = np.divmod(indices, self.columns)
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    @property
    def wraps(self) -> bool:
        """Whether the east edge joins the west."""
        return False

    @property
    def girth(self) -> int:
        return self.columns * CELL if self.wraps else FAR

    def widths(self, rows: Array) -> Array:
        """The width of a cell in each of these rows, as a share of its height."""
        return 1.0

    def km_along(self, route: Array) -> float:
        """The length of a route of neighbouring cells' ids."""
        rows, columns = np.divmod(route, self.columns)
        return self.cell_km * float(self._lengths(rows[:-1], rows[1:], columns[:-1] != columns[1:]).sum())

    def _lengths(self, rows: Array, next_rows: Array, goes_sideways: Array | bool) -> Array:
        """A diagonal takes the mean width of its two rows."""
        return np.hypot(next_rows - rows, goes_sideways * (self.widths(rows) + self.widths(next_rows)) / 2)

    def links(self) -> Array:
        links = table(Link, self.cell_count, len(STEPS))
        ids = np.arange(self.cell_count, dtype=np.int32).reshape(self.rows, self.columns)
        padded, rows = np.pad(ids, 1, constant_values=NONE), np.arange(self.rows)
        if self.wraps:
            padded[:, 0], padded[:, -1] = padded[:, -2], padded[:, 1]
        for direction, (south, east) in enumerate(STEPS):
            link = links[:, direction]
            neighbours = padded[1 + south :, 1 + east :][: self.rows, : self.columns]
            link["cell"] = np.where(neighbours == NONE, ids, neighbours).ravel()
            link["length"] = np.rint(CELL * self._lengths(rows, rows + south, east != 0)).repeat(self.columns)
            link["left"] = STEPS.index((south, 0)) if south and east else direction
            link["right"] = STEPS.index((0, east)) if south and east else direction
        return links

    def compass(self) -> Array:
        return np.array(
            [[STEPS.index((s * south, e * east)) for s, e in COMPASS] for south, east in SEAT_SIGNS], np.uint8
        )

    def places(self) -> Array:
        places = table(Place, self.cell_count)
        row, column = np.divmod(np.arange(self.cell_count), self.columns)
        places["south"], places["east"] = self._centres(row, column)
        places["x"], places["y"], places["z"] = self._in_space(places["south"], places["east"])
        places["district"] = (row - row % DISTRICT_SIDE) * self.columns + column - column % DISTRICT_SIDE
        ids = np.arange(self.cell_count).reshape(self.rows, self.columns)
        for seat, (south, east) in enumerate(SEAT_SIGNS):
            places["mirrored"][:, seat] = ids[::south, ::east].ravel()
        return places

    def _centres(self, row: Array, column: Array) -> tuple[Array, Array]:
        return row * CELL - (self.rows - 1) * CELL // 2, column * CELL - (self.columns - 1) * CELL // 2

    def _in_space(self, south: Array, east: Array) -> tuple[Array, Array, Array]:
        return east, south, np.zeros_like(south)
