"""Asking for a route without playing a game."""

import functools
import itertools
import threading
from typing import NamedTuple

import numpy as np

from ..engine.codes import NONE, Terrain
from ..engine.routes import find_route
from ..engine.state import Worlds
from ..scenario import Cell, Scenario, load_scenario
from ..scenario.errors import suggestion
from ..scenario.loading import ScenarioSource
from .arena import FIRST_GAME, Arena, checked_seed


class Route(NamedTuple):
    """The cells from the start to the goal, both included, and the distance along them."""

    cells: list[Cell]
    km: float


def find_path(
    scenario: ScenarioSource, start: Cell, goal: Cell, unit_type: str = "infantry", *, seed: int = 0
) -> Route | None:
    """The fastest route over terrain, ignoring units, or None if there is none.

    `seed` picks the map of a generated scenario.
    """
    scenario = load_scenario(scenario)
    if unit_type.lower() not in scenario.spec.unit_types:
        raise ValueError(f"unknown unit type {unit_type!r}{suggestion(unit_type, scenario.spec.unit_types)}")
    board, kind = scenario.board, scenario.spec.unit_types[unit_type.lower()]
    if kind.level == "air":
        raise ValueError(f"{unit_type!r} flies, and so takes no route over the terrain")
    first, last = board.index(start), board.index(goal)
    worlds = _arena_for(scenario, checked_seed(seed)).worlds
    steps = np.empty(board.cell_count, np.int32)
    cells = worlds.cells[0]
    if kind.afloat:
        first, last = (_berth(worlds, index) for index in (first, last))
    is_open = (
        cells["terrain"][first] == Terrain.SEA or cells["canal"][first]
        if kind.afloat
        else cells["move_cost"][first]
    )
    length = find_route(worlds, 0, first, last, kind.afloat, steps) if is_open else NONE
    if length == NONE:
        return None
    route = [board.cell(index) for index in (first, *steps[:length].tolist())]
    return Route(route, sum(itertools.starmap(board.km_between, itertools.pairwise(route)), 0.0))


def _berth(worlds: Worlds, index: int) -> int:
    """For a ship, a port stands for its harbour."""
    city = worlds.cells["city"][0, index]
    harbour = NONE if city == NONE else int(worlds.cities["harbour"][0, city])
    return index if harbour == NONE else harbour


@functools.lru_cache(maxsize=1)
def _cached_arena(scenario: Scenario, seed: int, thread: int) -> Arena:
    arena = Arena(scenario)
    arena.start(FIRST_GAME, seed)
    return arena


def _arena_for(scenario: Scenario, seed: int) -> Arena:
    """Routes are asked for in runs, so the last map is kept. A search's scratch space is one thread's."""
    return _cached_arena(scenario, seed, threading.get_ident())
