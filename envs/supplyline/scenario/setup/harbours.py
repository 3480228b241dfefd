"""Where each port's ships lie."""

import math

import numpy as np

from ...engine.codes import Terrain
from ...engine.records import Array
from ..boards.grids import Layers
from ..boards.squares import COMPASS, Cell
from ..format.schema import CitySpec


def harbours_of(layers: Layers, cities: list[CitySpec]) -> dict[Cell, Cell]:
    """For each port, the sea cell beside it that is in the largest sea, and then the most open."""
    ports = [city.cell for city in cities if city.port and city.cell]
    if not ports:
        return {}
    from scipy.ndimage import label

    seas, _ = label(layers.water)
    sizes = np.where(layers.terrain == Terrain.SEA, np.bincount(seas.ravel())[seas], 0)
    found = {port: _best_water(sizes, port) for port in ports}
    return {port: harbour for port, harbour in found.items() if harbour}


def _best_water(sizes: Array, port: Cell) -> Cell | None:
    def merit(cell: Cell) -> tuple[int, bool, int, float]:
        around = sizes[max(cell[0] - 1, 0) : cell[0] + 2, max(cell[1] - 1, 0) : cell[1] + 2]
        is_straight = cell[0] == port[0] or cell[1] == port[1]
        # The last tie goes toward the middle of the map, so that mirrored ports get mirrored harbours.
        off_centre = math.dist(cell, ((rows - 1) / 2, (columns - 1) / 2))
        return sizes[cell], is_straight, int(np.count_nonzero(around)), -off_centre

    rows, columns = sizes.shape
    beside = [(port[0] + south, port[1] + east) for south, east in COMPASS]
    waters = [at for at in beside if 0 <= at[0] < rows and 0 <= at[1] < columns and sizes[at]]
    return max(waters, key=merit, default=None)
