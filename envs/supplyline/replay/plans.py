"""The missions that an alliance's units have queued, as rows."""

from typing import NamedTuple

from ..engine.codes import Mission
from ..game.knowledge import Knowledge, TaskAhead
from ..game.moves import HELM_LETTERS
from .rows import UNKNOWN, QueuedMission, Waypoint


class Plans(NamedTuple):
    missions: list[QueuedMission]
    waypoints: list[Waypoint]


def plans_of(known: Knowledge) -> Plans:
    missions, waypoints, on_squares = [], [], known.setting.map.board == "square"
    for unit, is_alive, tasks in zip(known.friends, known.friend_fields["alive"], known.tasks, strict=True):
        for place, task in enumerate(tasks if is_alive else []):
            missions.append(_mission(unit, place, task))
            waypoints += _waypoints(unit, place, task, on_squares)
    return Plans(missions, waypoints)


def _mission(unit: str, place: int, task: TaskAhead) -> QueuedMission:
    label = Mission(task.mission).label
    if task.mission == Mission.SAIL:
        return QueuedMission(unit, place, label, UNKNOWN, "".join(HELM_LETTERS[helm] for helm in task.route))
    return QueuedMission(unit, place, label, task.target, "")


def _waypoints(unit: str, place: int, task: TaskAhead, on_squares: bool) -> list[Waypoint]:
    route = [] if task.mission == Mission.SAIL else task.route
    route = _corners(route) if on_squares else route
    route = route[:-1] if route and route[-1] == task.target else route
    return [
        Waypoint(unit, place, in_zone, step, cell)
        for in_zone, cells in enumerate((route, task.cells))
        for step, cell in enumerate(cells)
    ]


def _corners(route: list[int]) -> list[int]:
    ends = (0, len(route) - 1)
    return [cell for n, cell in enumerate(route) if n in ends or cell - route[n - 1] != route[n + 1] - cell]
