"""Settling the units that arrive in one tick: stronger claims first, then columns, rings and ways past."""

from ..codes import CELL, DIRECTIONS, FAR, NONE, Reason, Traffic
from ..jit import compiled, inlined, outlined
from ..map.board import direction_to, has_exit, step_cost
from ..state import Task, Unit, World
from ..state.queues import heap_pop
from ..units.events import log_blocked
from ..units.stacks import enemy_bars, enemy_bars_from, has_room, step
from ..units.zones import zone_toll
from .detours import PAST_FRIENDS, Block, plan_detour
from .steering import extend_route, note_arrival


@compiled
def settle_arrivals(world: World) -> None:
    """Move, or hold up, every unit on the heap."""
    waiting = 0
    while world.cursors.heap_size > 0:
        unit = world.units[heap_pop(world.heap, world.cursors)]
        if enemy_bars(world, unit, unit.direction):
            log_blocked(world, unit, unit.heading, Reason.ENEMY)
        elif not has_room(world, unit, unit.heading):
            unit.traffic = Traffic.WAITING.value
            world.picks[waiting] = unit.index
            waiting += 1
        elif waiting > 0:
            _lead_column(world, unit)
        else:
            _enter(world, unit)
    for index in world.picks[:waiting]:
        unit = world.units[index]
        if unit.traffic == Traffic.WAITING and enemy_bars(world, unit, unit.direction):
            unit.traffic = Traffic.SETTLED.value
            log_blocked(world, unit, unit.heading, Reason.ENEMY)
    for index in world.picks[:waiting]:
        if world.units[index].traffic == Traffic.WAITING:
            _rotate_rings(world, world.units[index])


@compiled
def _enter(world: World, unit: Unit) -> None:
    unit.traffic = Traffic.SETTLED.value
    unit.progress -= unit.fare
    step(world, unit, unit.direction)
    note_arrival(world, unit)


@inlined
def _lead_column(world: World, leader: Unit) -> None:
    """Move a unit, and give each place that falls free to the strongest unit waiting for it."""
    index = int(leader.index)
    while index != NONE:
        vacated = world.units[index].cell
        _enter(world, world.units[index])
        index = NONE
        for direction in range(DIRECTIONS):
            index = _strongest_waiting(world, world.links[vacated, direction].cell, vacated, index)


@inlined
def _strongest_waiting(world: World, cell: int, heading: int, best: int) -> int:
    """The stronger of `best` and the units in `cell` that wait for `heading` (for anywhere, if NONE)."""
    index = int(world.cells[cell].first_unit)
    while index != NONE:
        unit = world.units[index]
        waits = unit.traffic != Traffic.SETTLED and (heading == NONE or unit.heading == heading)
        waits = waits and not enemy_bars(world, unit, unit.direction)
        if waits and (best == NONE or unit.claim > world.units[best].claim):
            best = index
        index = unit.next_in_stack
    return best


@compiled
def _rotate_rings(world: World, first: Unit) -> None:
    """Follow who waits for whom, depth first. A trail that meets itself is a ring, and all of it moves."""
    first.follower = NONE
    index = int(first.index)
    while index != NONE:
        unit = world.units[index]
        unit.traffic = Traffic.TRACED.value
        ahead = _strongest_waiting(world, unit.heading, NONE, NONE)
        if ahead == NONE:
            unit.traffic = Traffic.SETTLED.value
            _try_again(world, unit)
            index = unit.follower
        elif world.units[ahead].traffic == Traffic.WAITING:
            world.units[ahead].follower = index
            index = ahead
        else:
            while index != world.units[ahead].follower:
                _enter(world, world.units[index])
                index = world.units[index].follower


@inlined
def _try_again(world: World, unit: Unit) -> None:
    """Since it began to wait, one who got by may have left it room, or come to bar its way."""
    if enemy_bars(world, unit, unit.direction):
        log_blocked(world, unit, unit.heading, Reason.ENEMY)
    elif has_room(world, unit, unit.heading):
        _enter(world, unit)
    else:
        _get_by(world, unit)


@outlined
def _get_by(world: World, unit: Unit) -> None:
    """Friends let each other by: round a full stack if that is short, and else through it."""
    task, full = world.tasks[unit.index, 0], int(unit.heading)
    block = Block(full, int(world.rules.detour * CELL), FAR, PAST_FRIENDS)
    if not unit.was_blocked and plan_detour(world, unit, task, block):
        return
    onward = _way_through(world, unit, task)
    if onward == NONE:
        log_blocked(world, unit, full, Reason.STACK_FULL)
        return
    beyond = world.links[full, onward].cell
    unit.fare += step_cost(world, full, onward, unit.afloat) + zone_toll(world, unit, full, beyond)
    if unit.progress >= unit.fare:
        _enter(world, unit)
        step(world, unit, onward)  # in the same instant, so the stack is never over its limit
        note_arrival(world, unit)


@inlined
def _way_through(world: World, unit: Unit, task: Task) -> int:
    """The direction of its step out of the full cell ahead, or NONE if it could not take that at once."""
    full = int(unit.heading)
    extend_route(world, unit, task)
    if task.step + 1 >= task.length or task.route[task.step] != full:
        return NONE
    beyond = task.route[task.step + 1]
    onward = direction_to(world.links, full, beyond)
    is_open = has_exit(world.cells[full], unit.afloat, onward) and has_room(world, unit, beyond)
    return onward if is_open and not enemy_bars_from(world, unit, full, onward) else NONE
