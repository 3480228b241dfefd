"""Gives each city a cell of its own, on land of its country."""

import math
from collections.abc import Iterator
from itertools import product

import shapely

from supplyline.engine.records import Array
from supplyline.scenario.atlas import COLUMNS, cell_at, centre_of

from ..errors import BuildError
from ..gazetteer import Place
from ..raster import Cell
from ..sources import PORTS, Sources, read_patch
from ..topology import beside, largest_region
from .coasts import Coasts

HARBOUR_DEGREES = 0.2  # a city this near to a known port is put on the coast if it can be
FARTHEST_SHIFT_DEGREES = 0.5


def claim_cells(places: list[Place], coasts: Coasts, country: Array) -> None:
    """Makes land for enclaves, and for cities on islands too small to have any."""
    for place in places:
        cell = cell_at(place.lat, place.lon)
        if place.claim or not any(coasts.land[near] for near in _cells_near(place)):
            if coasts.straits[cell]:
                raise BuildError(f"patches/cities.toml: {place.name} would block a strait")
            coasts.land[cell], country[cell] = True, place.country


def settle_cities(sources: Sources, places: list[Place], country: Array, coast: Array) -> dict[Cell, Place]:
    """`country` must be NONE wherever a city cannot stand. Claims choose first, and then the largest."""
    harbours = shapely.MultiPoint(sources.shapes(PORTS))
    seaports = read_patch("features")["ports"]
    settled: dict[Cell, Place] = {}
    homeless = []
    for place in sorted(places, key=lambda place: (not place.claim, -place.size, place.name)):
        free = [cell for cell in _cells_near(place) if country[cell] == place.country and cell not in settled]
        if place.name in seaports or harbours.distance(shapely.Point(place.lon, place.lat)) < HARBOUR_DEGREES:
            free = [cell for cell in free if coast[cell]] or free
        if free:
            settled[free[0]] = place
        else:
            homeless.append(place.name)
    if homeless:
        raise BuildError(f"patches/cities.toml: no free cell of the right country for {', '.join(homeless)}")
    return settled


def ocean_coast(coasts: Coasts) -> Array:
    return beside(largest_region(~coasts.land | coasts.canals) & ~coasts.land)


def _cells_near(place: Place) -> Iterator[Cell]:
    """Its own cell and the nearer neighbours, nearest first."""
    row, column = cell_at(place.lat, place.lon)
    cells = product(range(row - 1, row + 2), (each % COLUMNS for each in range(column - 1, column + 2)))
    for degrees, cell in sorted((_degrees_apart(place, cell), cell) for cell in cells):
        if degrees <= FARTHEST_SHIFT_DEGREES:
            yield cell


def _degrees_apart(place: Place, cell: Cell) -> float:
    lat, lon = centre_of(*cell)
    across = math.remainder(lon - place.lon, 360) * math.cos(math.radians(place.lat))
    return round(math.hypot(lat - place.lat, across), 6)
