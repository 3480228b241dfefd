"""Filling in what a scenario leaves to be worked out from the rest of it."""

import math
from typing import Any

import numpy as np

from ..engine.codes import NONE, Terrain
from ..engine.records import Array
from .boards import COMPASS, Cell
from .grids import Layers
from .schema import CitySpec, ScenarioSpec, UnitSpec

INDUSTRY_PER_SUPPLY = 0.1


def resolved(spec: ScenarioSpec, layers: Layers) -> ScenarioSpec:
    """Everything of a nation's gets its side, every city its industry, and a ship in a port its harbour."""
    commanders = {nation.name: nation.side for nation in spec.nations}
    cities = [_resolved_city(spec, city, layers, commanders) for city in spec.cities]
    harbours = harbours_of(layers, cities)
    units = [_resolved_unit(spec, unit, harbours, commanders) for unit in spec.units]
    return spec.model_copy(update={"cities": cities, "units": units})


def harbours_of(layers: Layers, cities: list[CitySpec]) -> dict[Cell, Cell]:
    """For each port, the sea cell beside it that is in the largest sea, and then the most open."""
    ports = [(city.at[0], city.at[1]) for city in cities if city.port and city.at]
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
    return max(
        (at for at in beside if 0 <= at[0] < rows and 0 <= at[1] < columns and sizes[at]),
        key=merit,
        default=None,
    )


def _resolved_city(
    spec: ScenarioSpec, city: CitySpec, layers: Layers, commanders: dict[str, str | None]
) -> CitySpec:
    nation = city.nation
    rows, columns = layers.nation.shape
    if (
        nation is None
        and city.side is None
        and city.at
        and 0 <= city.at[0] < rows
        and 0 <= city.at[1] < columns
    ):
        homeland = layers.nation[city.at[0], city.at[1]]
        nation = None if homeland == NONE else spec.nations[homeland].name
    industry = city.supply * INDUSTRY_PER_SUPPLY if city.industry is None else city.industry
    side = commanders[nation] if nation else city.side
    return city.model_copy(update={"nation": nation, "side": side, "industry": industry})


def _resolved_unit(
    spec: ScenarioSpec, unit: UnitSpec, harbours: dict[Cell, Cell], commanders: dict[str, str | None]
) -> UnitSpec:
    changes: dict[str, Any] = {"side": commanders[unit.nation]} if unit.nation else {}
    if unit.at and spec.unit_types[unit.type].afloat and (harbour := harbours.get((unit.at[0], unit.at[1]))):
        changes["at"] = list(harbour)
    return unit.model_copy(update=changes) if changes else unit
