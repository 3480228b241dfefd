"""Checking orders against the rules, and queueing the ones that pass.

Only the map and what the side can see decide whether an order passes, so a rejection reveals nothing.
"""

from .board import direction_to, has_exit
from .codes import NONE, QUEUE_LENGTH, Mission, Reason
from .jit import compiled, entry_point, inlined
from .missions import attacks, enqueue, travels
from .records import Array, Table
from .state import Unit, World, Worlds, world_at
from .vision import sees_enemy


class Command:
    """An order in the engine's terms. One unit's commands stand together, in the order given."""

    unit: int
    mission: int
    target: int  # the last cell of the path, if there is one
    path_start: int  # the path's slice of a list of cells shared by all commands
    path_end: int
    verdict: int  # set to the reason, if it is rejected


@entry_point("the order checks")
def give_commands(worlds: Worlds, game: int, commands: Table[Command], paths: Array) -> None:
    _give(world_at(worlds, game), commands, paths)


@inlined
def _give(world: World, commands: Table[Command], paths: Array) -> None:
    previous, accepted, start = NONE, 0, NONE
    for command in commands:
        unit = world.units[command.unit]
        if command.unit != previous:
            previous, accepted, start = command.unit, 0, unit.cell
        path = paths[command.path_start + _steps_taken(world, start, command, paths) : command.path_end]
        verdict = Reason.QUEUE_FULL if accepted == QUEUE_LENGTH else _check(world, unit, command, start, path)
        command.verdict = verdict.value
        if verdict != Reason.NO_REASON:
            continue
        enqueue(world, unit, accepted, command.mission, command.target)
        if len(path) > 0:
            task = world.tasks[unit.index, accepted]
            task.start, task.step, task.length, task.exact = start, 0, len(path), True
            for index in range(len(path)):
                task.route[index] = path[index]
        accepted += 1
        start = start if command.target == NONE else command.target


@inlined
def _steps_taken(world: World, start: int, command: Command, paths: Array) -> int:
    """How much of a path already lies behind a unit, as when last turn's order is given again."""
    path = paths[command.path_start : command.path_end]
    unit = world.units[command.unit]
    under_way = unit.queued > 0 and world.tasks[unit.index, 0].target == command.target
    just_finished = len(path) > 1 and path[-1] == start == unit.cell and path[-2] == unit.came_from
    if just_finished and not under_way:
        return len(path)
    if len(path) > 0 and (under_way or direction_to(world.links, start, path[0]) == NONE):
        for index in range(len(path)):
            if path[index] == start:
                return index + 1
    return 0


@compiled
def _check(world: World, unit: Unit, command: Command, start: int, path: Array) -> Reason:
    if command.mission == Mission.DRIVE and not unit.drives:
        return Reason.CANNOT_DRIVE
    if not travels(command.mission):
        return Reason.NO_REASON if command.target in (NONE, start) else Reason.TAKES_NO_TARGET
    if command.target == NONE:
        return Reason.NO_REASON if command.mission == Mission.RETREAT else Reason.NEEDS_TARGET
    if world.cells[command.target].move_cost == 0:
        return Reason.IMPASSABLE
    if len(path) <= 1 and _attacks_neighbour(world, unit, command, start):
        return Reason.NO_REASON
    if len(path) > 0:
        return _check_path(world, start, path)
    joined = world.cells[start].region == world.cells[command.target].region
    return Reason.NO_REASON if joined else Reason.UNREACHABLE


@inlined
def _attacks_neighbour(world: World, unit: Unit, command: Command, start: int) -> bool:
    """Attacks come from all eight neighbours, even across a corner that no unit could walk."""
    adjacent = direction_to(world.links, start, command.target) != NONE
    return adjacent and attacks(command.mission) and sees_enemy(world.cells[command.target], unit.alliance)


@inlined
def _check_path(world: World, start: int, path: Array) -> Reason:
    here = start
    for cell in path:
        direction = direction_to(world.links, here, cell)
        if direction == NONE:
            return Reason.BROKEN_PATH
        if world.cells[cell].move_cost == 0:
            return Reason.IMPASSABLE
        if not has_exit(world.cells[here], direction):
            return Reason.CUT_CORNER
        here = cell
    return Reason.NO_REASON
