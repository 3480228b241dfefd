"""Puts shapes and images on the grid."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from rasterio.features import rasterize
from rasterio.transform import Affine
from rasterio.warp import Resampling, reproject
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from supplyline.engine.records import Array
from supplyline.scenario.atlas import CELL_DEGREES, COLUMNS, NORTH, ROWS, WEST, cell_at

SHAPE = ROWS, COLUMNS
SAMPLES = 6  # along each side of a cell, when measuring what covers it
GRID = Affine(CELL_DEGREES, 0, WEST, 0, -CELL_DEGREES, NORTH)
FINE_GRID = Affine(CELL_DEGREES / SAMPLES, 0, WEST, 0, -CELL_DEGREES / SAMPLES, NORTH)
DEGREES = "EPSG:4326"

Cell = tuple[int, int]
Points = Sequence[Sequence[float]]  # each is a latitude and a longitude


def polygon(points: Points) -> Polygon:
    return Polygon([(lon, lat) for lat, lon in points])


def paint(shapes: Iterable[tuple[BaseGeometry, int]], fill: int = 0) -> Array:
    """The value of the last shape over each sample."""
    fine_shape = ROWS * SAMPLES, COLUMNS * SAMPLES
    return rasterize(shapes, fine_shape, fill=fill, transform=FINE_GRID, dtype="int16")


def by_cell(samples: Array) -> Array:
    """Regroups samples as (rows, columns, samples of one cell)."""
    return samples.reshape(ROWS, SAMPLES, COLUMNS, SAMPLES).swapaxes(1, 2).reshape(ROWS, COLUMNS, -1)


def commonest(samples: Array, blank: int) -> Array:
    """The commonest value in each cell other than `blank`, if it has any."""
    cells = by_cell(samples)
    result = cells.max(axis=2)
    mixed = cells.min(axis=2) != result
    values = cells[mixed]
    votes = (values[:, :, None] == values[:, None, :]).sum(axis=2) * (values != blank)
    result[mixed] = values[np.arange(len(values)), votes.argmax(axis=1)]
    return result


def burn(shapes: Iterable[BaseGeometry], all_touched: bool = False) -> Array:
    """The cells that lines run through, or whose centres polygons cover."""
    return rasterize(shapes, SHAPE, transform=GRID, all_touched=all_touched, dtype="uint8").astype(bool)


def average(image: Array) -> Array:
    """The mean in each cell of an image of the whole globe."""
    pixel = 360 / image.shape[1]
    means = np.zeros(SHAPE, np.float32)
    reproject(
        image.astype(np.float32),
        means,
        src_transform=Affine(pixel, 0, -180, 0, -pixel, 90),
        dst_transform=GRID,
        src_crs=DEGREES,
        dst_crs=DEGREES,
        resampling=Resampling.average,
    )
    return means


def trace(lines: Iterable[Points]) -> Array:
    """The cells along lines, with no diagonal step."""
    cells = np.zeros(SHAPE, bool)
    for line in lines:
        for start, end in pairwise(cell_at(*point) for point in line):
            cells[tuple(np.transpose(_staircase(start, end)))] = True
    return cells


def _staircase(start: Cell, end: Cell) -> list[Cell]:
    rise, run = end[0] - start[0], end[1] - start[1]
    down = [((step + 0.5) / abs(rise), (np.sign(rise), 0)) for step in range(abs(rise))]
    across = [((step + 0.5) / abs(run), (0, np.sign(run))) for step in range(abs(run))]
    cells = [start]
    for _, (rows, columns) in sorted(down + across):
        cells.append((cells[-1][0] + rows, cells[-1][1] + columns))
    return cells
