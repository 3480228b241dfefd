"""SIMD: working on eight numbers at once, such as one for each of a cell's neighbours.

As Python, lanes are short NumPy arrays, and the functions here define what they mean. Compiled, they are
the processor's vectors (see jit/vectors.py), with no loop and no branch to mispredict. So that the two agree:

- Whole numbers must fit in 32 bits, and `//` is only for those that are not negative.
- `x += y` is not allowed, as in Python it would change every name for `x`.
"""

from typing import Any

import numpy as np

from ..codes import DIRECTIONS
from ..records import Array

LANES = DIRECTIONS

# A number or a truth in each lane. A plain number stands for the same in all of them.
Lanes = Any
# Records, with `Lanes` for each field. They are copies, read sixteen bytes at a time.
RecordLanes = Any


def counting() -> Lanes:
    """0, 1, 2 and so on."""
    return np.arange(LANES)


def across(array: Array, start: int) -> Lanes | RecordLanes:
    """Consecutive items of a contiguous array."""
    return take(array, start + counting())


def take(array: Array, indices: Lanes) -> Lanes | RecordLanes:
    """Items of a contiguous array. If it has several dimensions, the indices count through it row by row."""
    items = np.take(array, indices)
    return _widened(items) if items.dtype.names is None else _Fields(items)


def put(array: Array, start: int, lanes: Lanes) -> None:
    array[start : start + LANES] = lanes


def put_chosen(array: Array, start: int, lanes: Lanes, chosen: int) -> int:
    """Write the lanes that are in a set of bits, and return where they end. There must be room for all."""
    kept = lanes[(int(chosen) >> counting()) & 1 == 1]
    array[start : start + len(kept)] = kept
    return start + len(kept)


def bits_of(truths: Lanes) -> int:
    """The set of the lanes that are true."""
    return int(truths @ (1 << counting()))


def where(truths: Lanes, if_true: Lanes, if_false: Lanes) -> Lanes:
    return np.where(truths, if_true, if_false)


def lesser(first: Lanes, second: Lanes) -> Lanes:
    return np.minimum(first, second)


def greater(first: Lanes, second: Lanes) -> Lanes:
    return np.maximum(first, second)


def lowest(integers: Lanes) -> int:
    return int(integers.min())


def square_root(floats: Lanes) -> Lanes:
    return np.sqrt(floats)


def as_integers(lanes: Lanes) -> Lanes:
    """Rounded toward zero."""
    return lanes.astype(np.int64)


def as_float32(lanes: Lanes) -> Lanes:
    """Arithmetic between integers and floats is otherwise in 64 bits."""
    return lanes.astype(np.float32)


class _Fields:
    def __init__(self, records: Array) -> None:
        self._records = records

    def __getattr__(self, field: str) -> Lanes:
        return _widened(self._records[field].T)


def _widened(numbers: Array) -> Lanes:
    return numbers.astype(np.int64) if numbers.dtype.kind in "iu" else numbers
