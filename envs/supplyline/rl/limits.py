"""How many games of a scenario a batch may hold."""

import math
from typing import Any

from ..game.arena import Arena
from ..messages import brief
from ..scenario import Scenario
from .arguments import positive
from .extras import NO_EXTRAS, Extras
from .spaces import observation_space

GB = 10**9
MOST_BYTES = 16 * GB  # for the games of one batch
DEFAULT_BYTES = GB  # for a batch whose size is not given
MOST_THREADS = 256

OBSERVATIONS_HELD = 3  # in a step: the one that the caller has, the new one, and an ended game's last


def bytes_per_game(scenario: Scenario, extras: Extras = NO_EXTRAS) -> int:
    """What each game of a batch takes while it is stepped: its state, and every side's observations."""
    boxes: dict[str, Any] = observation_space(scenario, extras).spaces
    observation = sum(math.prod(box.shape) * box.dtype.itemsize for box in boxes.values())
    return Arena(scenario).nbytes + OBSERVATIONS_HELD * len(scenario.sides) * observation


def most_games(scenario: Scenario, extras: Extras = NO_EXTRAS, memory: int = MOST_BYTES) -> int:
    """How many games fit in `memory`. One is always allowed."""
    return max(1, memory // bytes_per_game(scenario, extras))


def checked_num_games(num_games: int | None, usual: int, scenario: Scenario, extras: Extras) -> int:
    """None stands for `usual`, or for as many as fit in `DEFAULT_BYTES` if that is fewer."""
    if num_games is None:
        return min(usual, most_games(scenario, extras, DEFAULT_BYTES))
    if positive("num_games", num_games) > (most := most_games(scenario, extras)):
        asked = " and ".join(option for option, is_on in extras._asdict().items() if is_on)
        raise ValueError(
            f"{brief(num_games)} games are too many: the limit for a batch is {MOST_BYTES // GB} GB, "
            f"which is {most:,} games of {scenario.name!r}{' with ' if asked else ''}{asked}"
        )
    return int(num_games)


def checked_threads(threads: int) -> int:
    if positive("threads", threads) > MOST_THREADS:
        raise ValueError(f"{brief(threads)} threads are too many: the limit is {MOST_THREADS}")
    return int(threads)
