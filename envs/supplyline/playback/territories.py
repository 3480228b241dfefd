"""The picture of a board of territories: a disc for each, and a line for each border."""

import functools

import numpy as np
from PIL import Image, ImageDraw

from ..engine.records import Array
from ..game.game import Game
from ..scenario.graphs import hops_between, rough_places
from ..scenario.territories import TerritoryBoard
from . import fonts, palette
from .text import movement_note

SIZE = 40  # of a counter, in pixels. The other lengths are in counters.
SPACING = 2.9
RADIUS = 0.8
MARGIN = 1.4
WIDEST = 60
RELAXATIONS = 60


@functools.lru_cache(maxsize=4)
def spots(board: TerritoryBoard) -> dict[str, tuple[float, float]]:
    """Each territory's row and column, as on a square picture. The nearest two are `SPACING` apart."""
    places = np.array(board.drawn_at, float) if board.drawn_at else _laid_out(board)
    places -= places.min(axis=0)
    gaps = np.linalg.norm(places[:, None] - places, axis=-1)
    scale = min(SPACING / gaps[gaps > 0].min(initial=np.inf), WIDEST / max(places.max(), 1))
    return {
        name: (row, column) for name, (row, column) in zip(board.names, places * scale + MARGIN, strict=True)
    }


def draw_ground(game: Game, board: TerritoryBoard, colours: Array) -> Image.Image:
    """Under each name stand the cost of leaving, and the movement that its units have left."""
    centres = [((column + 0.5) * SIZE, (row + 0.5) * SIZE) for row, column in spots(board).values()]
    width, height = (np.max(centres, axis=0) + (MARGIN + 0.5) * SIZE).astype(int).tolist()
    ground = Image.new("RGB", (width, height), palette.PAPER)
    pen = ImageDraw.Draw(ground)
    for first, second in board.borders:
        pen.line([centres[first], centres[second]], palette.BORDER, 2)
    for index, (name, (x, y)) in enumerate(zip(board.names, centres, strict=True)):
        pen.circle((x, y), RADIUS * SIZE, tuple(colours[0, index].tolist()), palette.BORDER)
        lines = (" ".join(name.split()), 12), (movement_note(game, board, name), 10)
        for line, (words, height) in enumerate(lines):
            place, font = (x, y + RADIUS * SIZE + 9 + 13 * line), fonts.font(height)
            pen.text(place, words, palette.INK, font, "mm", stroke_width=2, stroke_fill=palette.PAPER)
    return ground


def _laid_out(board: TerritoryBoard) -> Array:
    """Stress majorisation: move the territories until they are about as far apart as their borders say."""
    hops = hops_between(board.cell_count, board.borders)
    places = rough_places(hops) / 2 + np.random.default_rng(0).normal(0, 0.1, (len(hops), 2))
    weights = np.where(hops > 0, 1 / np.maximum(hops, 1) ** 2, 1.0)
    for _ in range(RELAXATIONS):
        apart = places[:, None] - places
        wanted = places + apart * (hops / np.maximum(np.linalg.norm(apart, axis=-1), 1e-9))[..., None]
        places = (weights[..., None] * wanted).sum(axis=1) / weights.sum(axis=1)[:, None]
    return places
