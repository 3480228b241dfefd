"""Where the territories of a board are drawn. Lengths are in counters' widths."""

import functools

import numpy as np

from ..engine.records import Array
from ..scenario.boards.graphs import hops_between, rough_places
from ..scenario.boards.territories import TerritoryBoard

SPACING = 2.9
MARGIN = 1.7
WIDEST = 90
RELAXATIONS = 60


@functools.lru_cache(maxsize=4)
def spots(board: TerritoryBoard) -> dict[str, tuple[float, float]]:
    """Each territory's distance from the top and from the left. The nearest two are `SPACING` apart."""
    places = np.array(board.drawn_at, float) if board.drawn_at else _laid_out(board)
    places -= places.min(axis=0)
    gaps = np.linalg.norm(places[:, None] - places, axis=-1)
    scale = min(SPACING / gaps[gaps > 0].min(initial=np.inf), WIDEST / max(places.max(), 1))
    return dict(zip(board.names, map(tuple, (places * scale + MARGIN).tolist()), strict=True))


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
