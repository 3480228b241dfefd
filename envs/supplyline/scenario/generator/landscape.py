"""Terrain, rivers and transport lines."""

from ...engine.codes import Terrain
from ...engine.jit import compiled
from .canvas import Canvas, both, homeland_width, index_at, roll

CELLS_PER_PATCH = 36
PATCH_KINDS = (
    *(Terrain.FOREST.value,) * 4,
    *(Terrain.HILLS.value,) * 3,
    *(Terrain.MOUNTAINS.value,) * 2,
    Terrain.SWAMP.value,
    Terrain.SEA.value,
)


@compiled
def scatter_terrain(canvas: Canvas) -> None:
    """Each patch is a short random walk. Lakes keep to the middle, so the homelands have room for armies."""
    dice = canvas.dice
    for _ in range(len(canvas.cells) // CELLS_PER_PATCH):
        terrain = PATCH_KINDS[roll(dice, 0, len(PATCH_KINDS))]
        margin = homeland_width(canvas) if terrain == Terrain.SEA else 0
        row, column = roll(dice, 0, canvas.rows), roll(dice, margin, canvas.columns - margin)
        for _ in range(roll(dice, 4, 14)):
            column = min(max(column, margin), canvas.columns - 1 - margin)
            for index in both(canvas, index_at(canvas, row, column)):
                canvas.cells[index].terrain = terrain
            if roll(dice, 0, 2) == 0:
                row += 2 * roll(dice, 0, 2) - 1
            else:
                column += 2 * roll(dice, 0, 2) - 1


@compiled
def run_river(canvas: Canvas) -> None:
    """A river from the north edge, with no diagonal gap for a unit to slip through."""
    dice = canvas.dice
    column = roll(dice, canvas.columns // 5, canvas.columns * 4 // 5)
    for row in range(roll(dice, canvas.rows // 2, canvas.rows + 1)):
        bend = roll(dice, -1, 2) * roll(dice, 0, 2)
        for wet in (column, column + bend):
            for index in both(canvas, index_at(canvas, row, wet)):
                cell = canvas.cells[index]
                cell.river = cell.terrain != Terrain.SEA
        column += bend


@compiled
def lay_line(canvas: Canvas, start: int, end: int) -> None:
    """A transport line in straight steps, filling in any lake on its way."""
    row, column = divmod(start, canvas.columns)
    last_row, last_column = divmod(end, canvas.columns)
    while True:
        for index in both(canvas, index_at(canvas, row, column)):
            cell = canvas.cells[index]
            cell.transport = True
            if cell.terrain == Terrain.SEA:
                cell.terrain = Terrain.CLEAR.value
        rows_left, columns_left = abs(last_row - row), abs(last_column - column)
        if rows_left + columns_left == 0:
            return
        if roll(canvas.dice, 0, rows_left + columns_left) < rows_left:
            row += 1 if last_row > row else -1
        else:
            column += 1 if last_column > column else -1
