"""What is joined to what. Only sides join cells, since a diagonal step needs both side cells."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from supplyline.engine.records import Array

from .raster import Cell


def regions(mask: Array) -> Array:
    """A label for each joined region, across the date line too. Cells outside the mask share one more."""
    labels, count = ndimage.label(mask)
    seam = mask[:, 0] & mask[:, -1]
    joins = coo_array((np.ones(seam.sum()), (labels[seam, 0], labels[seam, -1])), shape=(count + 1,) * 2)
    return connected_components(joins, directed=False)[1][labels]


def largest_region(mask: Array) -> Array:
    labels = regions(mask)
    return labels == np.bincount(labels[mask]).argmax()


def beside(mask: Array) -> Array:
    """Cells in the mask, or with one of their eight neighbours in it."""
    return ndimage.maximum_filter(mask, size=3, mode=("constant", "wrap"))


def nearest(values: Array, known: Array) -> Array:
    """Gives every cell the value of the nearest known one."""
    rows, columns = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    return values[rows, columns]


def diagonal_gaps(mask: Array) -> Iterator[tuple[list[Cell], list[Cell]]]:
    """Each pair of cells that touch only at a corner, with the two cells that could join them.

    The caller may fill gaps as they come: one that has been closed meanwhile is skipped.
    """
    top_left, top_right, low_left, low_right = mask[:-1, :-1], mask[:-1, 1:], mask[1:, :-1], mask[1:, 1:]
    crossed = (top_left == low_right) & (top_right == low_left) & (top_left != top_right)
    for row, column in np.argwhere(crossed).tolist():
        falling, rising = [(row, column), (row + 1, column + 1)], [(row, column + 1), (row + 1, column)]
        for pair, sides in (falling, rising), (rising, falling):
            if all(mask[cell] for cell in pair) and not any(mask[cell] for cell in sides):
                yield pair, sides
