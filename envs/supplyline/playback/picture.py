"""A game as a picture."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from ..engine.codes import NONE
from ..engine.records import Array
from ..game.game import Game
from ..scenario import Cell
from ..scenario.territories import TerritoryBoard
from . import fonts, hexes, palette, territories
from .counters import Box, draw_counter
from .text import headline, stacks_of

MAP_PIXELS = 800  # the longer side, where the map is small enough
MOST_PIXELS = 2000  # how far it may grow so that counters can be read
SMALLEST_READABLE_CELL = 32
SMALLEST_LINED_CELL = 4  # below this, rivers and railways would hide the ground
LARGEST_CELL = 56
SMALLEST_DETAILED_CELL = 16
HEADER_PIXELS = 32
NARROWEST = 480

Spot = tuple[float, float]  # a row and a column of the picture
Locator = Callable[[Any], Spot]  # where a cell is drawn


def draw(game: Game) -> Image.Image:
    """Territory is tinted more deeply where it is supplied. A counter's bars are its strength and supply."""
    board = game.scenario.board
    ground = _territories(game, board) if isinstance(board, TerritoryBoard) else _grid(game)
    page = Image.new("RGB", (max(ground.width, NARROWEST), ground.height + HEADER_PIXELS), palette.PAPER)
    page.paste(ground, ((page.width - ground.width) // 2, HEADER_PIXELS))
    _draw_header(ImageDraw.Draw(page), game)
    return page


def _territories(game: Game, board: TerritoryBoard) -> Image.Image:
    ground = territories.draw_ground(game, board, _cell_colours(game))
    for draw_on in (_draw_cities, _draw_units):
        draw_on(ImageDraw.Draw(ground), game, territories.SIZE, territories.spots(board).__getitem__)
    return ground


def _grid(game: Game) -> Image.Image:
    board, on_hexes = game.scenario.board, game.scenario.spec.map.board == "hex"
    side = max(board.rows, board.columns)
    size = max(1, min(LARGEST_CELL, MAP_PIXELS // side), min(SMALLEST_READABLE_CELL, MOST_PIXELS // side))
    ground = hexes.draw_ground(_cell_colours(game), size) if on_hexes else _squares(game, size)
    pen, locate = ImageDraw.Draw(ground), hexes.spot if on_hexes else _as_it_is
    _draw_cities(pen, game, size, locate)
    _draw_units(pen, game, size, locate)
    if size >= SMALLEST_DETAILED_CELL:
        _label_cities(pen, game, size, ground.size, locate)
    return ground


def _as_it_is(cell: Cell) -> Spot:
    return cell


def _squares(game: Game, size: int) -> Image.Image:
    ground = Image.fromarray(_cell_colours(game).repeat(size, axis=0).repeat(size, axis=1))
    pen = ImageDraw.Draw(ground)
    _draw_network(pen, game.map.rivers, size, palette.RIVER, size // 6)
    _draw_network(pen, game.map.canals, size, palette.CANAL, size // 4)
    _draw_network(pen, game.map.transport, size, palette.TRANSPORT, size // 16)
    _draw_borders(pen, game, size)
    return ground


def _cell_colours(game: Game) -> Array:
    ground, cells = game.map, game._arena.worlds.cells[0]
    base = np.array([palette.TERRAIN[name] for name in ground.TERRAINS])[cells["terrain"]]
    supplied = (cells["reach"] > 0).any(axis=1) | (not game.scenario.spec.rules.supply)
    share = np.where(cells["owner"] == NONE, 0.0, np.where(supplied, 0.4, 0.2))[:, None]
    colours = base * (1 - share) + np.array(palette.SIDES)[cells["owner"]] * share
    is_neutral = cells["neutral"] != NONE
    colours[is_neutral] = (base[is_neutral] + palette.NEUTRAL) / 2
    return colours.round().astype(np.uint8).reshape(*ground.terrain.shape, 3)


def _box(cell: Spot, size: int, inset: float = 0.0) -> Box:
    top, left, margin = cell[0] * size, cell[1] * size, inset * (size - 1)
    return left + margin, top + margin, left + size - 1 - margin, top + size - 1 - margin


def _centre(cell: Spot, size: int) -> tuple[float, float]:
    return (cell[1] + 0.5) * size, (cell[0] + 0.5) * size


def _draw_network(
    pen: ImageDraw.ImageDraw, layer: Array, size: int, colour: palette.Colour, width: int
) -> None:
    """Join neighbouring cells; diagonally only where no corner joins them already."""
    cells = set(map(tuple, np.argwhere(layer).tolist())) if size >= SMALLEST_LINED_CELL else set()
    for row, column in cells:
        x, y = _centre((row, column), size)
        pen.circle((x, y), width / 2, colour)
        for south, east in ((0, 1), (1, 0), (1, 1), (1, -1)):
            corner = south and east and cells & {(row + south, column), (row, column + east)}
            if (row + south, column + east) in cells and not corner:
                pen.line([(x, y), (x + east * size, y + south * size)], colour, max(1, width))


def _draw_borders(pen: ImageDraw.ImageDraw, game: Game, size: int) -> None:
    """Between the land of different sides or neutrals."""
    cells, shape = game._arena.worlds.cells[0], game.map.terrain.shape
    land = (cells["move_cost"] > 0).reshape(shape)
    ruler = np.where(cells["neutral"] == NONE, cells["owner"], -2 - cells["neutral"]).reshape(shape)
    for south, east in ((0, 1), (1, 0)):
        near, far = np.s_[: shape[0] - south, : shape[1] - east], np.s_[south:, east:]
        for row, column in np.argwhere((ruler[near] != ruler[far]) & land[near] & land[far]).tolist():
            x, y = (column + east) * size, (row + south) * size
            pen.line([(x, y), (x + south * (size - 1), y + east * (size - 1))], palette.BORDER)


def _side_colour(game: Game, side: str | None) -> palette.Colour:
    return palette.PAPER if side is None else palette.SIDES[game.scenario.sides.index(side)]


def _draw_cities(pen: ImageDraw.ImageDraw, game: Game, size: int, locate: Locator) -> None:
    for city in game.cities if size >= SMALLEST_LINED_CELL else ():
        spot = locate(city.cell)
        pen.ellipse(_box(spot, size, 0.02), _side_colour(game, city.side), palette.INK, max(1, size // 20))
        if city.port:
            pen.ellipse(_box(spot, size, 0.16), outline=palette.PAPER, width=max(1, size // 16))
        if city.supply > 0:
            pen.ellipse(_box(spot, size, 0.32), palette.SUPPLY, palette.INK)


def _label_cities(
    pen: ImageDraw.ImageDraw, game: Game, size: int, page: tuple[int, int], locate: Locator
) -> None:
    """The greater cities first. A name that would cover another is left out."""
    font, stacks, taken = fonts.font(12), stacks_of(game), list[Box]()
    for city in sorted(game.cities, key=lambda city: -city.points):
        x, y = _centre(locate(city.cell), size)
        half = font.getlength(city.name) / 2 + 2
        below = y + size / 2 + 7
        fits_below = below + 7 < page[1] and ((city.cell[0] + 1, city.cell[1]) not in stacks or y < size)
        place = min(max(x, half), page[0] - half), below if fits_below else y - size / 2 - 7
        name = " ".join(city.name.split())
        box = pen.textbbox(place, name, font, "mm")
        if not any(_overlap(box, other) for other in taken):
            taken.append(box)
            pen.text(place, name, palette.INK, font, "mm", stroke_width=2, stroke_fill=palette.PAPER)


def _overlap(first: Box, second: Box) -> bool:
    return first[0] < second[2] and second[0] < first[2] and first[1] < second[3] and second[1] < first[3]


def _draw_units(pen: ImageDraw.ImageDraw, game: Game, size: int, locate: Locator) -> None:
    for cell, stack in stacks_of(game).items():
        top = max(stack, key=lambda unit: unit.strength)
        colour = _side_colour(game, top.side)
        if top.facing:
            hexes.draw_ship(pen, top, size, colour)
            continue
        if size < SMALLEST_DETAILED_CELL:
            pen.rectangle(_box(locate(cell), size), tuple(channel * 2 // 3 for channel in colour))
            continue
        left, upper, right, lower = _box(locate(cell), size, 0.14)
        for depth in reversed(range(min(len(stack), 3))):
            shift = depth * size / 16
            pen.rectangle((left + shift, upper - shift, right + shift, lower - shift), colour, palette.INK)
        draw_counter(pen, top, (left, upper, right, lower))


def _draw_header(pen: ImageDraw.ImageDraw, game: Game) -> None:
    font, x = fonts.font(15), 8.0
    scores = [
        (f"{' '.join(side.split())} {points}", _side_colour(game, side))
        for side, points in game.scores.items()
    ]
    for words, colour in [(" ".join(headline(game).split()), palette.INK), *scores]:
        pen.text((x, HEADER_PIXELS / 2), words, colour, font, "lm")
        x += font.getlength(words) + 20
