"""The missions that units have queued, as rows."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ..engine import codes
from ..game.answers import HELM_LETTERS
from ..game.game import Game
from ..game.knowledge import TaskAhead, tasks_ahead
from .rows import UNKNOWN, Mission, Waypoint


class Plans(NamedTuple):
    missions: list[Mission]
    waypoints: list[Waypoint]


def plans_by_alliance(game: Game) -> dict[str, Plans]:
    """Each alliance's are the tasks that its sides' views would hold at this moment."""
    scenario, units = game.scenario, game._arena.worlds.units[0]
    plans = defaultdict[str, Plans](lambda: Plans([], []))
    for index in np.flatnonzero(units["alive"] & (units["queued"] > 0)).tolist():
        unit, ours = scenario.unit_ids[index], plans[scenario.alliances[units["alliance"][index]]]
        for place, task in enumerate(tasks_ahead(game._arena, 0, index)):
            ours.missions.append(_mission(unit, place, task))
            ours.waypoints.extend(_waypoints(unit, place, task, scenario.spec.map.board == "square"))
    return plans


def _mission(unit: str, place: int, task: TaskAhead) -> Mission:
    label = codes.Mission(task.mission).label
    if task.mission == codes.Mission.SAIL:
        return Mission(unit, place, label, UNKNOWN, "".join(HELM_LETTERS[helm] for helm in task.route))
    return Mission(unit, place, label, task.target, "")


def _waypoints(unit: str, place: int, task: TaskAhead, on_squares: bool) -> list[Waypoint]:
    route = [] if task.mission == codes.Mission.SAIL else task.route
    route = _corners(route) if on_squares else route
    route = route[:-1] if route and route[-1] == task.target else route
    return [
        Waypoint(unit, place, in_zone, step, cell)
        for in_zone, cells in enumerate((route, task.zone))
        for step, cell in enumerate(cells)
    ]


def _corners(route: list[int]) -> list[int]:
    ends = (0, len(route) - 1)
    return [cell for n, cell in enumerate(route) if n in ends or cell - route[n - 1] != route[n + 1] - cell]
