"""The environments' render modes."""

from typing import Any

import numpy as np
from gymnasium import logger

from ..engine.records import Array
from ..game.game import Game
from ..messages import suggestion

RENDER_MODES = ["ansi", "rgb_array", "human"]
RENDER_FPS = 4


class Renderer:
    """Shows the true state of a game, with no fog."""

    def __init__(self, mode: str | None) -> None:
        if mode is not None and mode not in RENDER_MODES:
            raise ValueError(f"unknown render_mode {mode!r}{suggestion(mode, RENDER_MODES)}")
        self.mode = mode
        self._window: Any = None

    def render(self, game: Game) -> str | Array | None:
        # Imported here, so that training never loads the drawing libraries.
        from ..playback import picture, text, window

        match self.mode:
            case "ansi":
                return text.draw(game)
            case "rgb_array":
                return np.array(picture.draw(game))
            case "human":
                self._window = self._window or window.Window(RENDER_FPS)
                self._window.show(game)
            case _:
                logger.warn("render() does nothing, because the environment was made with no render_mode")
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
            self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_window": None}
