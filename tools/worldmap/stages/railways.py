"""Thins the Polish railways of 1939 to the shortest ways between neighbouring cities."""

import numpy as np
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree
from shapely import LineString

from supplyline.engine.records import Array
from supplyline.scenario.atlas import AtlasCity

from ..raster import burn
from ..routing import walk_back
from ..sources import POLISH_RAIL, Sources

STANDARD_GAUGE = "1435"
LONGEST_DETOUR = 1.5  # of the straight distance; a longer way is not a line between these two cities
METRES_PER_DEGREE = 111_200
BEND_DEGREES = 0.1


def polish_trunk_lines(
    sources: Sources, links: list[tuple[AtlasCity, AtlasCity]]
) -> tuple[Array, list[tuple[AtlasCity, AtlasCity]]]:
    """The cells that the tracks run through, and the links that they serve."""
    stations, tracks = _network(sources)
    tree = KDTree(stations)
    lines, served = [], []
    for one, other in links:
        start, end = tree.query([(one.lon, one.lat), (other.lon, other.lat)])[1]
        metres, before = dijkstra(tracks, False, start, return_predecessors=True)
        if start != end and metres[end] <= LONGEST_DETOUR * _straight_metres(one, other):
            lines.append(LineString(stations[walk_back(before, end)]).simplify(BEND_DEGREES))
            served.append((one, other))
    return burn(lines), served


def _network(sources: Sources) -> tuple[Array, Array]:
    """The longitude and latitude of each station, and the metres of track between them."""
    edges = [edge for edge in sources.features(POLISH_RAIL) if edge.properties["gauge_mm"] == STANDARD_GAUGE]
    ends = [edge.geometry.coords[end] for edge in edges for end in (0, -1)]
    stations, numbers = np.unique(ends, axis=0, return_inverse=True)
    tracks = dok_array((len(stations), len(stations)))
    for (start, end), edge in zip(numbers.reshape(-1, 2), edges, strict=True):
        tracks[start, end] = round(edge.properties["distance_m"])
    return stations, tracks.tocsr()


def _straight_metres(one: AtlasCity, other: AtlasCity) -> float:
    across = (one.lon - other.lon) * np.cos(np.radians((one.lat + other.lat) / 2))
    return METRES_PER_DEGREE * np.hypot(one.lat - other.lat, across)
