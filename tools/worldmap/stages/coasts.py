"""Decides which cells are land, and which of those ships may pass through."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from supplyline.engine.records import Array

from ..raster import by_cell, commonest, paint, polygon, trace
from ..sources import LAKES, LAND, Sources, read_patch
from ..topology import diagonal_gaps, largest_region, regions

SMALLEST_ISLAND = 0.15  # in cells; a smaller one appears only if it has a city
LARGEST_FILLED_INLET = 3  # cells


@dataclass(frozen=True)
class Coasts:
    land: Array
    canals: Array
    straits: Array  # sea that must stay open


def draw_coasts(sources: Sources) -> Coasts:
    landmasses = paint((shape, number) for number, shape in enumerate(sources.shapes(LAND), start=1))
    dry = by_cell(landmasses > 0).mean(axis=2)
    land = dry >= 0.5
    _reopen_inlets(land, dry)
    _rejoin_peninsulas(land, dry, commonest(landmasses, blank=0))
    _raise_islands(land, dry)

    patches = {kind: trace(lines.values()) for kind, lines in read_patch("coasts").items()}
    land = (land | patches["isthmuses"]) & ~patches["straits"]
    land |= _stranded_inlets(~land | patches["canals"])
    land &= ~_lakes(sources) | patches["isthmuses"]
    return Coasts(land, patches["canals"] & land, patches["straits"])


def _reopen_inlets(land: Array, dry: Array) -> None:
    sea = ~land
    labels = regions(sea)
    sizes = np.bincount(labels.ravel())
    for (one, other), sides in diagonal_gaps(sea):
        wetter = min(sides, key=dry.__getitem__)
        large = min(sizes[labels[one]], sizes[labels[other]]) > LARGEST_FILLED_INLET
        if labels[one] != labels[other] and large and dry[wetter] < 1:
            sea[wetter], land[wetter] = True, False
            labels[labels == labels[other]] = labels[wetter] = labels[one]


def _rejoin_peninsulas(land: Array, dry: Array, landmass: Array) -> None:
    labels = regions(land)
    for (one, other), sides in diagonal_gaps(land):
        if labels[one] != labels[other] and landmass[one] == landmass[other]:
            drier = max(sides, key=dry.__getitem__)
            land[drier] = True
            labels[labels == labels[other]] = labels[drier] = labels[one]


def _raise_islands(land: Array, dry: Array) -> None:
    """Gives its driest cell to each island that fills no cell by half."""
    islands, _ = ndimage.label(dry > 0)
    for number, box in enumerate(ndimage.find_objects(islands), start=1):
        share = np.where(islands[box] == number, dry[box], 0)
        if share.max() < 0.5 and share.sum() >= SMALLEST_ISLAND:
            land[box].flat[share.argmax()] = True


def _stranded_inlets(water: Array) -> Array:
    labels = regions(water)
    return water & ~largest_region(water) & (np.bincount(labels.ravel())[labels] <= LARGEST_FILLED_INLET)


def _lakes(sources: Sources) -> Array:
    # Nearly all large reservoirs were built after 1939.
    lakes = [
        lake.geometry for lake in sources.features(LAKES) if lake.properties["featurecla"] != "Reservoir"
    ]
    lakes += map(polygon, read_patch("terrain")["lakes"].values())
    return by_cell(paint((lake, 1) for lake in lakes)).mean(axis=2) > 0.5
