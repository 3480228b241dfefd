"""A map being drawn. Every stroke is repeated half a turn round the centre, which makes the map fair."""

from typing import NamedTuple

from ...engine.jit import compiled, inlined
from ...engine.records import Table
from ...engine.state import Cell
from ...engine.state.rng import mix


class Dice:
    state: int


class Canvas(NamedTuple):
    cells: Table[Cell]
    rows: int
    columns: int
    dice: Dice
    home: int  # the side that starts in the west


@compiled
def roll(dice: Dice, low: int, high: int) -> int:
    """A number from `low` up to, but not including, `high`."""
    dice.state = mix(dice.state, 1)
    return low + dice.state % max(1, high - low)


@inlined
def index_at(canvas: Canvas, row: int, column: int) -> int:
    """The cell there, or the nearest on the map."""
    return min(max(row, 0), canvas.rows - 1) * canvas.columns + min(max(column, 0), canvas.columns - 1)


@inlined
def twin(canvas: Canvas, index: int) -> int:
    return len(canvas.cells) - 1 - index


@inlined
def both(canvas: Canvas, index: int) -> tuple[int, int]:
    return int(index), twin(canvas, index)


@inlined
def steps_apart(canvas: Canvas, first: int, second: int) -> int:
    rows = abs(first // canvas.columns - second // canvas.columns)
    return max(rows, abs(first % canvas.columns - second % canvas.columns))


@inlined
def homeland_width(canvas: Canvas) -> int:
    return canvas.columns * 3 // 10
