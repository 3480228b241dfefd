"""Sides that are images of each other must break their ties alike, even when they stand on a centre line."""

import numpy as np
import pytest

from supplyline import Order
from tests.boards import city
from tests.envs.engine.drill import blue, play, red, start

ROWS, COLUMNS = 3, 8  # wide enough that no cell is in both swathes, and goes to a draw
IMAGES = {
    "mirrored": lambda row, column: (row, COLUMNS - 1 - column),
    "turned": lambda row, column: (ROWS - 1 - row, COLUMNS - 1 - column),
}


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("image", IMAGES.values(), ids=IMAGES)
def test_mirrored_orders_have_mirrored_results(image, transposed):
    """Each side goes round an obstacle by one of two equal ways. One of them takes a city."""

    def at(cell):
        return cell[::-1] if transposed else cell

    terrain = np.full((ROWS, COLUMNS), ".")
    terrain[1, 1] = terrain[image(1, 1)] = "#"
    game = start(
        " ".join(map("".join, terrain.T if transposed else terrain)),
        red("r", at((1, 0)), "armor"),
        blue("b", at(image(1, 0)), "armor"),
        cities=[city("one", None, at((0, 1))), city("other", None, at(image(0, 1)))],
    )
    assert np.array_equal(game.view("red").observation["units"], game.view("blue").observation["units"])
    play(
        game, Order("r", "advance", target=at((1, 2))), Order("b", "advance", target=at(image(1, 2))), turns=2
    )
    assert game.scores["red"] == game.scores["blue"] > 1
