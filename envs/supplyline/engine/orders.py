"""Queueing a unit's orders, once they have passed their checks."""

from .codes import NONE, QUEUE_LENGTH, Mission, Reason
from .home.orders import give_home_order
from .jit import entry_point, inlined, outlined
from .jit.bits import has_bit, set_of
from .map.board import direction_to, is_passable
from .operations.convoys import best_source
from .operations.reaction_cells import list_reaction_cells
from .records import Array, Table
from .state import Unit, World, Worlds, world_at
from .units.armies import note_orders
from .units.harbours import DESTINATION, SOURCE, berth_for
from .units.missions import (
    ASSAULTS,
    MARCHES,
    REACTIONS,
    STRATEGIC_MOVES,
    WORK_IN_PLACE,
    enqueue,
    enqueue_with_cells,
)
from .validation import attacks_neighbour, check_cells, check_order

_ENDS_AT_TARGET = MARCHES | STRATEGIC_MOVES | ASSAULTS | set_of(Mission.REBASE)


class Command:
    """An order in the engine's terms. One unit's commands stand together, in the order given."""

    side: int
    unit: int  # NONE for an order to the home front
    mission: int
    target: int  # the last cell of the path, if there is one
    place: int  # in its side's list of orders
    subject: int  # on the home front: a type, a unit, a field or a party
    path_start: int  # its path or steps, and then its reaction cells, as slices of a list shared by all
    path_end: int
    cells_end: int
    verdict: int  # set to the reason, if it is rejected


@entry_point("the order checks")
def give_commands(worlds: Worlds, game: int, commands: Table[Command], cells: Array) -> None:
    _give(world_at(worlds, game), commands, cells)


@outlined
def assign(world: World, unit: Unit, place: int, mission: int, start: int, target: int) -> None:
    """Queue a permitted mission that has no path and no cells. `start` is where the unit will begin it."""
    if has_bit(REACTIONS, mission):
        enqueue_with_cells(
            world,
            unit,
            place,
            mission,
            list_reaction_cells(world, unit, start, start if target == NONE else target),
        )
    elif mission == Mission.CARRY_SUPPLY:
        _assign_ports(world, unit, place, target, best_source(world, unit, target))
    else:
        enqueue(world, unit, place, mission, NONE if has_bit(WORK_IN_PLACE, mission) else target)


@inlined
def _assign_ports(world: World, unit: Unit, place: int, destination: int, source: int) -> None:
    world.picks[DESTINATION], world.picks[SOURCE] = destination, source
    enqueue_with_cells(world, unit, place, Mission.CARRY_SUPPLY.value, 2)


@inlined
def _give(world: World, commands: Table[Command], cells: Array) -> None:
    previous, accepted, start = NONE, 0, NONE
    for command in commands:
        if command.unit == NONE:
            command.verdict = give_home_order(
                world, command.side, command.mission, command.subject, command.target
            ).value
            continue
        unit = world.units[command.unit]
        if command.unit != previous:
            previous, accepted, start = command.unit, 0, int(unit.cell)
        verdict = (
            Reason.QUEUE_FULL
            if accepted == QUEUE_LENGTH
            else _try(world, unit, accepted, start, command, cells)
        )
        command.verdict = verdict.value
        if verdict == Reason.NO_REASON:
            if accepted == 0:
                note_orders(world, unit, command.place)
            accepted += 1
            start = command.target if _ends_at_target(world, unit, command) else start


@inlined
def _ends_at_target(world: World, unit: Unit, command: Command) -> bool:
    """An attack across the shore leaves the unit where it was."""
    if command.target == NONE or not has_bit(_ENDS_AT_TARGET, command.mission):
        return False
    return is_passable(world.cells[command.target], unit.afloat)


@inlined
def _try(world: World, unit: Unit, place: int, start: int, command: Command, cells: Array) -> Reason:
    """Check a command, and queue it at `place` if it passes."""
    taken = 0 if command.mission == Mission.SAIL else _steps_taken(world, start, command, cells)
    path = cells[command.path_start + taken : command.path_end]
    reaction_cells = cells[command.path_end : command.cells_end]
    if len(path) == 0 and not _is_bound_for_port(world, unit, command, start):
        command.target = berth_for(world, unit, command.target)
    verdict = check_cells(world, unit, command.mission, start, command.target, reaction_cells)
    if verdict == Reason.NO_REASON:
        verdict = check_order(
            world, unit, command.mission, start, command.target, path, len(reaction_cells) > 0
        )
    if verdict != Reason.NO_REASON:
        return verdict
    if len(reaction_cells) == 0:
        assign(world, unit, place, command.mission, start, command.target)
    elif command.mission == Mission.CARRY_SUPPLY:
        _assign_ports(world, unit, place, command.target, reaction_cells[0])
    else:
        for index in range(len(reaction_cells)):
            world.picks[index] = reaction_cells[index]
        enqueue_with_cells(world, unit, place, command.mission, len(reaction_cells))
    if len(path) > 0:
        task = world.tasks[unit.index, place]
        task.start, task.step, task.length, task.exact = start, 0, len(path), True
        for index in range(len(path)):
            task.route[index] = path[index]
    return verdict


@inlined
def _is_bound_for_port(world: World, unit: Unit, command: Command, start: int) -> bool:
    """Whether a port as the target means the port itself, to supply or to shell, and not its harbour."""
    if command.mission == Mission.CARRY_SUPPLY:
        return True
    return command.target != NONE and attacks_neighbour(world, unit, command.mission, start, command.target)


@inlined
def _steps_taken(world: World, start: int, command: Command, cells: Array) -> int:
    """How much of a path already lies behind a unit, as when last turn's order is given again."""
    path = cells[command.path_start : command.path_end]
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
