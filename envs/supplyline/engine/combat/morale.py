"""Units that give way, break off or disband when their morale fails."""

from ..codes import FULL, NONE, POINT, EventKind, Mission, Reason
from ..jit import compiled, inlined
from ..state import Unit, World
from ..state.queues import heap_pop, heap_push
from ..state.rng import Draw, draw_for_turn
from ..units.armies import follow, has_armies, share_orders
from ..units.condition import claim, is_broken
from ..units.events import log
from ..units.missions import current_mission, switch_to
from ..units.stacks import disband, step
from .retreat import is_cut_off, way_back


@compiled
def give_way(world: World) -> None:
    """After a tick's losses: shaken defenders leave their cells, and broken attackers call it off."""
    for unit in world.units:
        if unit.alive and unit.defending and unit.morale < unit.yields_below * POINT:
            rank = claim(world.rules, world.status, unit)
            heap_push(world.heap, world.cursors, -rank, int(unit.index))
        elif unit.alive and unit.engaged and is_broken(world.rules, unit):
            _break_off(world, unit)
        unit.engaged = unit.defending = False
    # There may be room behind for only some of them, so they leave in the order of their claims.
    while world.cursors.heap_size > 0:
        unit = world.units[heap_pop(world.heap, world.cursors)]
        if unit.yields_below > 0:
            _dislodge(world, unit)


@compiled
def evict(world: World, cell: int) -> None:
    """Clear a cell that has been stormed. Those with no way back surrender."""
    while world.cells[cell].stack > 0:
        unit = world.units[_strongest_in(world, cell)]
        _dislodge(world, unit)
        if unit.cell == cell:
            disband(world, unit, Reason.SURRENDER)


@inlined
def _strongest_in(world: World, cell: int) -> int:
    best, most, index = NONE, -1, int(world.cells[cell].first_unit)
    while index != NONE:
        rank = claim(world.rules, world.status, world.units[index])
        best, most = (index, rank) if rank > most else (best, most)
        index = world.units[index].next_in_stack
    return best


@compiled
def _dislodge(world: World, unit: Unit) -> None:
    """A ship of two hexes cannot be pushed aside. It can only break off, and sail away."""
    origin, direction = int(unit.cell), way_back(world, unit, NONE, True) if unit.facing == NONE else NONE
    if direction != NONE:
        log(world, EventKind.DISLODGED, unit, unit.cell, Reason.NO_REASON)
        step(world, unit, direction)
        unit.queued = 0
        switch_to(world, unit, Mission.HOLD)
        if has_armies(world):
            follow(world, origin, direction)
            share_orders(world, unit)
    if is_broken(world.rules, unit):
        _break_off(world, unit)


@compiled
def _break_off(world: World, unit: Unit) -> None:
    """An army breaks with any of its units."""
    index = int(world.cells[unit.cell].first_unit) if has_armies(world) else int(unit.index)
    while index != NONE:
        broken = world.units[index]
        if current_mission(world, broken) != Mission.RETREAT:
            log(world, EventKind.BROKE, broken, broken.cell, Reason.NO_REASON)
            switch_to(world, broken, Mission.RETREAT)
        index = broken.next_in_stack if has_armies(world) else NONE


@inlined
def check_morale(world: World, unit: Unit) -> None:
    """At the end of a turn a broken unit may disband: the likelier, the more it has lost.

    One with a road behind it mostly gets away down it, so it is in pockets that armies are destroyed.
    """
    if is_broken(world.rules, unit):
        despair = 1.0 - unit.morale / (world.rules.break_morale * POINT)
        exposure = 1.0 if is_cut_off(world, unit) else world.rules.rout_risk
        risk = despair * (1.0 - unit.strength / FULL) * exposure
        if draw_for_turn(world.status, unit.key, Draw.MORALE_CHECK) < risk:
            disband(world, unit, Reason.MORALE)
