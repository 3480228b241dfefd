"""Gives each land cell its terrain, from land cover, relief and named regions."""

import numpy as np
from scipy import ndimage

from supplyline.engine.codes import Terrain
from supplyline.engine.records import Array
from supplyline.scenario.atlas import ROWS, centre_of

from ..raster import average, burn, polygon
from ..sources import ELEVATION, LAND_COVER, REGIONS, Sources, read_patch

# Classes of the IGBP land cover. Most of the taiga is classed as woody savanna, 8.
WATER, WOODS, SCRUB, WETLAND, ICE, BARREN = (0,), (1, 2, 3, 4, 5, 8), (7,), (11,), (15,), (16,)
TUNDRA_LATITUDE = 50  # nearer the poles, scrub and bare ground are not desert

METRES_PER_STEP, LOWEST_METRES, NO_ELEVATION = 28, -450, 255
RELIEF_PIXELS = 3  # relief is the range of heights in a square this wide, about 28 km
HILL_RELIEF, MOUNTAIN_RELIEF, MOUNTAIN_HEIGHT = 230, 540, 3800  # metres


def draw_terrain(sources: Sources, land: Array) -> Array:
    cover = sources.image(LAND_COVER)
    half = average(~np.isin(cover, WATER)) / 2

    def mostly(*classes: int) -> Array:
        return average(np.isin(cover, classes)) > half

    height, relief = _height_and_relief(sources)
    warm = np.abs([[centre_of(row, 0)[0]] for row in range(ROWS)]) < TUNDRA_LATITUDE
    patched = {kind: burn(map(polygon, areas.values())) for kind, areas in read_patch("terrain").items()}
    by_precedence = {
        Terrain.SEA: ~land,
        Terrain.IMPASSABLE: mostly(*ICE) | patched["impassable"],
        Terrain.SWAMP: mostly(*WETLAND) | _named_wetlands(sources) | patched["swamp"],
        Terrain.MOUNTAINS: (relief >= MOUNTAIN_RELIEF) | (height >= MOUNTAIN_HEIGHT),
        Terrain.HILLS: relief >= HILL_RELIEF,
        Terrain.DESERT: mostly(*SCRUB, *BARREN) & warm,
        Terrain.FOREST: mostly(*WOODS) | patched["forest"],
    }
    return np.select(list(by_precedence.values()), list(by_precedence), Terrain.CLEAR).astype(np.int8)


def _height_and_relief(sources: Sources) -> tuple[Array, Array]:
    steps = sources.image(ELEVATION).astype(np.int16)
    metres = np.where(steps == NO_ELEVATION, 0, steps * METRES_PER_STEP + LOWEST_METRES).clip(0)
    return average(metres), average(ndimage.morphological_gradient(metres, size=RELIEF_PIXELS))


def _named_wetlands(sources: Sources) -> Array:
    names = read_patch("features")["wetlands"]
    return burn(region.geometry for region in sources.features(REGIONS) if region.properties["name"] in names)
