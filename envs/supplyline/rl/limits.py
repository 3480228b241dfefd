"""How many games of a scenario a batch may hold."""

import math
from typing import Any

from ..game.arena import Arena
from ..messages import brief
from ..scenario import Scenario
from .arguments import positive
from .spaces import observation_space

GB = 10**9
MOST_BYTES = 16 * GB  # for the games of one batch
DEFAULT_BYTES = GB  # for a batch whose size is not given
MOST_THREADS = 256

OBSERVATIONS_HELD = 3  # in a step: the one that the caller has, the new one, and an ended game's last


def bytes_per_game(scenario: Scenario, map_planes: bool = False) -> int:
    """What each game of a batch takes while it is stepped: its state, and every side's observations."""
    boxes: dict[str, Any] = observation_space(scenario, map_planes).spaces
    observation = sum(math.prod(box.shape) * box.dtype.itemsize for box in boxes.values())
    return Arena(scenario).nbytes + OBSERVATIONS_HELD * len(scenario.sides) * observation


def most_games(scenario: Scenario, map_planes: bool = False, memory: int = MOST_BYTES) -> int:
    """How many games fit in `memory`. One is always allowed."""
    return max(1, memory // bytes_per_game(scenario, map_planes))


def checked_num_games(num_games: int | None, usual: int, scenario: Scenario, map_planes: bool) -> int:
    """None stands for `usual`, or for as many as fit in `DEFAULT_BYTES` if that is fewer."""
    if num_games is None:
        return min(usual, most_games(scenario, map_planes, DEFAULT_BYTES))
    if positive("num_games", num_games) > (most := most_games(scenario, map_planes)):
        planes = " with map_planes" if map_planes else ""
        raise ValueError(
            f"{brief(num_games)} games are too many: the limit for a batch is {MOST_BYTES // GB} GB, "
            f"which is {most:,} games of {scenario.name!r}{planes}"
        )
    return int(num_games)


def checked_threads(threads: int) -> int:
    if positive("threads", threads) > MOST_THREADS:
        raise ValueError(f"{brief(threads)} threads are too many: the limit is {MOST_THREADS}")
    return int(threads)
