"""Showing a game live: in a window where there is a screen, and otherwise in the terminal."""

import sys
from typing import Any

from matplotlib import pyplot

from ..game.game import Game
from . import picture, text


class Window:
    def __init__(self, frames_per_second: float) -> None:
        self._pause = 1 / frames_per_second
        self._figure = pyplot.figure("Supplyline", figsize=(8, 8.3))
        self._image: Any = None

    def show(self, game: Game) -> None:
        if self._figure.canvas.required_interactive_framework is None:
            print(text.draw(game, colour=sys.stdout.isatty()))
        elif pyplot.fignum_exists(self._figure.number):  # the user may have closed it
            if self._image is None:
                axes = self._figure.add_axes((0, 0, 1, 1))
                axes.set_axis_off()
                self._image = axes.imshow(picture.draw(game))
            self._image.set_data(picture.draw(game))
            pyplot.pause(self._pause)

    def close(self) -> None:
        pyplot.close(self._figure)
