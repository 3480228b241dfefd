"""Boards: the only place that knows how rows and columns become cell ids and neighbours."""

import math
import operator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.codes import CELL, NONE
from ..engine.records import Array, table
from ..engine.state import Link, Place

Cell = tuple[int, int]

STEPS = [(0, 1), (1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1), (-1, 0), (0, -1)]  # opposites mirror
# The order in which a side tries them, and is offered them, from its own seat: straight ones first.
COMPASS = [(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
SEAT_SIGNS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]  # south and east, in the order of `Side.seat`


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
            raise ValueError(f"a cell is a (row, column) pair of integers, not {cell!r}") from None
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            raise ValueError(f"{(row, column)} is off the map of {self.rows} rows by {self.columns} columns")
        return row * self.columns + column

    def cell(self, index: int) -> Cell:
        return divmod(int(index), self.columns)

    def km_between(self, first: Cell, second: Cell) -> float:
        """The length of a step between two neighbours."""
        return self.cell_km * math.dist(first, second)

    def links(self) -> Array:
        links = table(Link, self.cell_count, len(STEPS))
        ids = np.arange(self.cell_count, dtype=np.int32).reshape(self.rows, self.columns)
        padded = np.pad(ids, 1, constant_values=NONE)
        for direction, (south, east) in enumerate(STEPS):
            link = links[:, direction]
            neighbours = padded[1 + south :, 1 + east :][: self.rows, : self.columns]
            link["cell"] = np.where(neighbours == NONE, ids, neighbours).ravel()
            link["length"] = round(CELL * math.hypot(south, east))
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
        places["south"] = row * CELL - (self.rows - 1) * CELL // 2
        places["east"] = column * CELL - (self.columns - 1) * CELL // 2
        ids = np.arange(self.cell_count).reshape(self.rows, self.columns)
        for seat, (south, east) in enumerate(SEAT_SIGNS):
            places["mirrored"][:, seat] = ids[::south, ::east].ravel()
        return places
