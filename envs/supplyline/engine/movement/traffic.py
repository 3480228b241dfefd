"""Settling the units that arrive in one tick: stronger claims first, then columns, then rings."""

from ..codes import DIRECTIONS, NONE, Reason, Traffic
from ..jit import compiled, inlined
from ..state import Unit, World
from ..state.queues import heap_pop
from ..units.events import log_blocked
from ..units.stacks import enemy_bars, has_room, step
from .steering import note_arrival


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
            log_blocked(world, unit, unit.heading, Reason.STACK_FULL)
            index = unit.follower
        elif world.units[ahead].traffic == Traffic.WAITING:
            world.units[ahead].follower = index
            index = ahead
        else:
            while index != world.units[ahead].follower:
                _enter(world, world.units[index])
                index = world.units[index].follower
