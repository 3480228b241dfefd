"""The picture of a hex board, and of the ships on it."""

import math

from PIL import Image, ImageDraw

from ..engine.records import Array
from ..game.reports import UnitReport
from ..scenario import Cell
from . import palette

ROW_HEIGHT = math.sqrt(3) / 2
RADIUS = 1 / math.sqrt(3)

# A hull's outline: along the ship from her stern's hex to her bow's, and across her, in hexes.
_STARBOARD = [(-0.36, 0.17), (0.0, 0.25), (0.8, 0.25), (1.15, 0.14), (1.42, 0.0)]
HULL = _STARBOARD + [(along, -across) for along, across in reversed(_STARBOARD)]


def spot(cell: Cell) -> tuple[float, float]:
    """The row and column at which a square picture would have the same centre."""
    return cell[0] * ROW_HEIGHT + RADIUS - 0.5, cell[1] + cell[0] % 2 / 2


def draw_ground(colours: Array, size: int) -> Image.Image:
    rows, columns, _ = colours.shape
    extent = round((columns + 0.5) * size) + 1, round(((rows - 1) * ROW_HEIGHT + 2 * RADIUS) * size) + 1
    ground = Image.new("RGB", extent, palette.PAPER)
    pen = ImageDraw.Draw(ground)
    for row in range(rows):
        for column in range(columns):
            centre = _centre((row, column), size)
            fill = tuple(colours[row, column].tolist())
            pen.regular_polygon((*centre, RADIUS * size), 6, 30, fill, palette.PAPER if size >= 8 else None)
    return ground


def draw_ship(pen: ImageDraw.ImageDraw, ship: UnitReport, size: int, colour: palette.Colour) -> None:
    """Her strength and supply are bars along the deck. A grappled ship is outlined in white."""
    (x, y), (bow_x, bow_y) = _centre(ship.stern or ship.cell, size), _centre(ship.cell, size)

    def on_deck(along: float, across: float) -> tuple[float, float]:
        return x + along * (bow_x - x) - across * (bow_y - y), y + along * (bow_y - y) + across * (bow_x - x)

    outline = palette.PAPER if ship.grappled else palette.INK
    pen.polygon([on_deck(*point) for point in HULL], colour, outline, 3 if ship.grappled else 1)
    for level, paint, across in (
        (ship.strength, palette.STRENGTH, -0.07),
        (ship.supply, palette.SUPPLY, 0.07),
    ):
        for length, ink in ((1.0, palette.INK), (level / 100, paint)):
            pen.line([on_deck(-0.1, across), on_deck(length - 0.1, across)], ink, max(1, size // 10))


def _centre(cell: Cell, size: int) -> tuple[float, float]:
    row, column = spot(cell)
    return (column + 0.5) * size, (row + 0.5) * size
