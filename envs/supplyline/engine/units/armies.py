"""Armies. Under `first_come` the units in a cell act as one, on the orders of whichever leads them."""

from ..codes import NONE, EventKind, Mission, Movement, Reason
from ..jit import inlined, outlined
from ..jit.bits import has_bit
from ..state import Unit, World
from .events import log
from .missions import MARCHES
from .stacks import step


@inlined
def has_armies(world: World) -> bool:
    return world.rules.movement == Movement.FIRST_COME


@inlined
def note_orders(world: World, unit: Unit, place: int) -> None:
    """Record when a unit's orders were sent. Under the other rules that is no part of the state."""
    if has_armies(world):
        unit.ordered_on, unit.order_place = world.status.turn + 1, place


@outlined
def leads(world: World, unit: Unit) -> bool:
    """An army is led by the first of its units in the latest list of orders, or else by its strongest."""
    index = int(world.cells[unit.cell].first_unit)
    while index != NONE and _seniority(world.units[index]) <= _seniority(unit):
        index = world.units[index].next_in_stack
    return index == NONE


@inlined
def _seniority(unit: Unit) -> tuple[int, int, float, int]:
    return unit.ordered_on, -unit.order_place, unit.attack[unit.level], unit.key


@outlined
def report_overruled(world: World, leader: Unit) -> None:
    """Reject this turn's orders to the rest of an army, where they differ from the leader's."""
    index, lead = int(world.cells[leader.cell].first_unit), world.tasks[leader.index, 0]
    while index != NONE:
        unit, task = world.units[index], world.tasks[index, 0]
        differs = task.mission != lead.mission or task.target != lead.target
        if differs and unit.ordered_on == world.status.turn + 1:
            log(world, EventKind.ORDER_REJECTED, unit, NONE, Reason.FOLLOWS_ARMY)
        index = unit.next_in_stack


@outlined
def share_orders(world: World, leader: Unit) -> None:
    """Give the rest of the army the same missions, or the nearest that each is able to carry out."""
    index = int(world.cells[leader.cell].first_unit)
    while index != NONE:
        unit = world.units[index]
        unit.queued = leader.queued
        for place in range(leader.queued if index != leader.index else 0):
            world.tasks[index, place] = world.tasks[leader.index, place]
            task = world.tasks[index, place]
            if not has_bit(unit.repertoire, task.mission):
                task.mission = Mission.ADVANCE.value if has_bit(MARCHES, task.mission) else Mission.HOLD.value
        index = unit.next_in_stack


@outlined
def follow(world: World, origin: int, direction: int) -> None:
    """Bring along the rest of an army, one of whose units has just left `origin`."""
    while world.cells[origin].stack > 0:
        unit = world.units[world.cells[origin].first_unit]
        step(world, unit, direction)
        unit.yields_below = 0.0  # so an army that is pushed back gives way only once
