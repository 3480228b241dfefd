"""A board that is a window on the world grid."""

import math
from dataclasses import dataclass

import numpy as np

from ...engine.codes import CELL
from ...engine.records import Array
from .. import atlas
from ..errors import BadKeyError
from ..format.schema import WorldSpec
from .squares import Cell, SquareBoard

CELL_KM = 40.0
HAIR = 1e-6  # degrees
# In cells. A little under the true 159.15, so that no rounded step near the pole is shorter than its chord.
RADIUS = 158.6


@dataclass(frozen=True)
class GlobeBoard(SquareBoard):
    """`top` and `left` are the row and column of the world grid at its north-west corner."""

    top: int
    left: int

    @classmethod
    def of(cls, window: WorldSpec) -> "GlobeBoard":
        """Every cell that the window touches. It runs east from `west`, across the date line if need be."""
        if window.north <= window.south:
            raise BadKeyError("map.world.north", f"{window.north} is not north of south, {window.south}")
        if window.west == window.east:
            raise BadKeyError("map.world.east", "is the same as west, which leaves the window no width")
        span = (window.east - window.west) % 360 or 360
        top, bottom = _cells_over(atlas.NORTH - window.north, atlas.NORTH - window.south)
        left, right = _cells_over(window.west - atlas.WEST, window.west - atlas.WEST + span)
        return cls(bottom - top, min(right - left, atlas.COLUMNS), CELL_KM, top, left % atlas.COLUMNS)

    @property
    def wraps(self) -> bool:
        return self.columns == atlas.COLUMNS

    def widths(self, rows: Array) -> Array:
        return np.cos(self._latitudes(rows))

    def cut(self, layer: Array) -> Array:
        """Its part of a layer of the world grid."""
        columns = self.left + np.arange(self.columns)
        return layer[self.top : self.top + self.rows].take(columns, axis=1, mode="wrap")

    def local(self, row: int, column: int) -> Cell | None:
        """A cell of the world grid as a cell of this board, if it is on it."""
        row, column = row - self.top, (column - self.left) % atlas.COLUMNS
        return (row, column) if 0 <= row < self.rows and column < self.columns else None

    def cell_at(self, lat: float, lon: float) -> Cell:
        """A cell has its north and west edges, and one on the window's rim its outer edges too."""
        for north, west in ((HAIR * (lat == atlas.SOUTH), 0), (HAIR, 0), (0, HAIR), (HAIR, HAIR)):
            if cell := self.local(*atlas.cell_at(lat if lat >= atlas.NORTH else lat + north, lon - west)):
                return cell
        raise ValueError(f"latitude {lat}, longitude {lon} is outside the map's window on the world")

    def lat_lon(self, cell: Cell) -> tuple[float, float]:
        row, column = self.cell(self.index(cell))
        return atlas.centre_of(self.top + row, self.left + column)

    def _latitudes(self, rows: Array) -> Array:
        return np.radians(atlas.NORTH - (self.top + rows + 0.5) * atlas.CELL_DEGREES)

    def _in_space(self, south: Array, east: Array) -> tuple[Array, Array, Array]:
        latitudes = self._latitudes(south / CELL + (self.rows - 1) / 2)
        longitudes, ring = np.radians(east / CELL * atlas.CELL_DEGREES), np.cos(latitudes)
        on_sphere = np.array([ring * np.sin(longitudes), -np.sin(latitudes), ring * np.cos(longitudes)])
        x, y, z = np.rint(RADIUS * CELL * on_sphere)
        return x, y, z


def _cells_over(first: float, last: float) -> tuple[int, int]:
    """The first cell and the one past the last, of those that a span of degrees touches."""
    start, end = (round(degrees / atlas.CELL_DEGREES, 6) for degrees in (first, last))
    return math.floor(start), max(math.ceil(end), math.floor(start) + 1)
