"""Joins neighbouring cities with transport lines."""

from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from supplyline.engine.codes import Terrain
from supplyline.engine.records import Array
from supplyline.scenario.atlas import AtlasCity

from ..errors import BuildError
from ..routing import cheapest_line
from ..sources import Sources, read_patch
from ..topology import regions
from .railways import polish_trunk_lines

# The cost of laying a kilometre. An existing line is cheapest, so that lines merge rather than run abreast.
ON_A_LINE, ON_A_TRACK = 2, 1
COSTS = {
    Terrain.CLEAR: 4,
    Terrain.FOREST: 6,
    Terrain.HILLS: 6,
    Terrain.DESERT: 7,
    Terrain.SWAMP: 10,
    Terrain.MOUNTAINS: 10,
}
DEAREST_LINK = 800 * COSTS[Terrain.CLEAR]
LONGEST_LINK = 0.15  # Earth radii, about 950 km

Link = tuple[AtlasCity, AtlasCity]


def draw_transport(sources: Sources, terrain: Array, cities: tuple[AtlasCity, ...]) -> Array:
    cost = np.array([COSTS.get(kind, 0) for kind in Terrain])[terrain]
    transport = np.zeros(terrain.shape, bool)

    def lay(link: Link, costs: Array, dearest: float = np.inf) -> bool:
        cells, total = cheapest_line(costs, *((city.row, city.column) for city in link))
        if total >= dearest:
            return False
        for cell in cells:
            transport[cell], cost[cell] = True, ON_A_LINE
        return True

    links = _neighbours(cities, regions(cost > 0))
    tracks, railed = polish_trunk_lines(sources, list(filter(_in_poland, links)))
    along_tracks = np.where(tracks & (cost > 0), ON_A_TRACK, cost)
    for link in railed:
        lay(link, along_tracks)
    for link in _named_links(cities):
        if not lay(link, cost):
            raise BuildError(f"patches/features.toml: no land joins {link[0].name} to {link[1].name}")
    # Within Poland, a line is invented only for a city that no track reached.
    for link in links:
        if not _in_poland(link) or not all(transport[city.row, city.column] for city in link):
            lay(link, cost, DEAREST_LINK)
    return transport


def _in_poland(link: Link) -> bool:
    return all(city.country == "Poland" for city in link)


def _neighbours(cities: tuple[AtlasCity, ...], landmass: Array) -> list[Link]:
    """The Gabriel graph of each landmass, shortest first: pairs with no city in the circle between them."""
    lat, lon = np.radians([(city.lat, city.lon) for city in cities]).T
    # The fourth coordinate sets landmasses far apart.
    apart = [landmass[city.row, city.column] for city in cities]
    points = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat), apart])
    tree = KDTree(points)
    pairs = tree.query_pairs(LONGEST_LINK, output_type="ndarray")
    closest = tree.query(points[pairs].mean(axis=1))[1]
    pairs = pairs[(pairs == closest[:, None]).any(axis=1)]
    lengths = np.linalg.norm(points[pairs[:, 0]] - points[pairs[:, 1]], axis=1).round(9)
    return [(cities[one], cities[other]) for one, other in pairs[np.lexsort((*pairs.T, lengths))]]


def _named_links(cities: tuple[AtlasCity, ...]) -> list[Link]:
    by_name = {city.name: city for city in cities}
    lines = read_patch("features")["lines"].values()
    if unknown := {name for line in lines for name in line} - set(by_name):
        raise BuildError(f"patches/features.toml: no city is called {', '.join(sorted(unknown))}")
    return [(by_name[one], by_name[other]) for line in lines for one, other in pairwise(line)]
