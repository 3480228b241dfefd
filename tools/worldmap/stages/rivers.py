"""Draws rivers in cells, so that no diagonal step gets across one without entering it."""

from shapely.geometry.base import BaseGeometry

from supplyline.engine.records import Array

from ..errors import BuildError
from ..raster import burn
from ..sources import EUROPEAN_RIVERS, RIVERS, Sources, read_patch
from ..topology import diagonal_gaps

LOWEST_RANK = 6  # Natural Earth ranks the greatest rivers 1
MEANDER_DEGREES = 0.15  # smaller bends would only thicken a river


def draw_rivers(sources: Sources, land: Array) -> Array:
    courses = [course.simplify(MEANDER_DEGREES) for course in _courses(sources)]
    rivers, touched = burn(courses) & land, burn(courses, all_touched=True)
    # Closing one gap can open another, against a second river.
    while _close_gaps(rivers, land, touched):
        pass
    return rivers


def _courses(sources: Sources) -> list[BaseGeometry]:
    wanted = set(read_patch("features")["rivers"])
    world = sources.features(RIVERS)
    named = [
        river for river in world + sources.features(EUROPEAN_RIVERS) if river.properties["name"] in wanted
    ]
    if unknown := wanted - {river.properties["name"] for river in named}:
        raise BuildError(f"patches/features.toml: no river is called {', '.join(sorted(unknown))}")
    great = [river for river in world if river.properties["scalerank"] <= LOWEST_RANK]
    return [river.geometry for river in great + named]


def _close_gaps(rivers: Array, land: Array, touched: Array) -> bool:
    closed = False
    for _, sides in diagonal_gaps(rivers):
        if banks := [cell for cell in sides if land[cell]]:
            rivers[max(banks, key=touched.__getitem__)] = closed = True
    return closed
