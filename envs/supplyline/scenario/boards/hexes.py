"""A board of hexes, with the odd rows shifted east."""

from dataclasses import dataclass

import numpy as np

from ...engine.codes import CELL, DIRECTIONS, Facing
from ...engine.records import Array
from .squares import SEAT_SIGNS, Cell, SquareBoard, unlinked

ROW_HEIGHT = 866  # which puts the centres of neighbours a cell apart

# Each direction in rows and half columns, in the order that a side tries them from its own seat.
STEPS = {
    Facing.E: (0, 2),
    Facing.SE: (1, 1),
    Facing.NE: (-1, 1),
    Facing.SW: (1, -1),
    Facing.NW: (-1, -1),
    Facing.W: (0, -2),
}


def stern_cell(bow: Cell, facing: str) -> Cell:
    """The hex behind a bow. It may be off the board."""
    south, east = STEPS[Facing[facing]]
    return bow[0] - south, (2 * bow[1] + bow[0] % 2 - east) // 2


@dataclass(frozen=True)
class HexBoard(SquareBoard):
    def km_along(self, route: Array) -> float:
        return self.cell_km * (len(route) - 1)

    def links(self) -> Array:
        links = unlinked(self.cell_count)
        row, column = np.divmod(np.arange(self.cell_count), self.columns)
        for direction, (south, east) in STEPS.items():
            to_row, to_column = row + south, (2 * column + row % 2 + east) // 2
            exists = (to_row >= 0) & (to_row < self.rows) & (to_column >= 0) & (to_column < self.columns)
            links["cell"][exists, direction] = (to_row * self.columns + to_column)[exists]
        return links

    def compass(self) -> Array:
        directions = {step: direction for direction, step in STEPS.items()}
        unused = [direction for direction in range(DIRECTIONS) if direction not in STEPS]
        seats = [[directions[s * south, e * east] for s, e in STEPS.values()] for south, east in SEAT_SIGNS]
        return np.array([seat + unused for seat in seats], np.uint8)

    def _centres(self, row: Array, column: Array) -> tuple[Array, Array]:
        south, east = row * ROW_HEIGHT, column * CELL + row % 2 * CELL // 2
        return south - south.max() // 2, east - east.max() // 2
