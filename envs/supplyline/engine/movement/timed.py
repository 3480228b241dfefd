"""The `timed` rule: a unit gathers progress each tick, and enters the next cell when it has paid for it."""

import math

from ..codes import CELL, NONE
from ..condition import claim, supply_factor, supply_level
from ..jit import compiled, inlined
from ..queues import heap_push
from ..rules import Rules
from ..state import Unit, World
from .steering import steer
from .traffic import settle_arrivals


@compiled
def move_units(world: World) -> int:
    """One tick, steered by the board as it stood before anyone moved. Returns how many attack instead."""
    arrivals = attackers = 0
    for unit in world.units:
        unit.attacking = NONE
        if not unit.alive:
            continue
        direction = steer(world, unit)
        attackers += unit.attacking != NONE
        if direction != NONE and _pay_toward(world, unit, direction):
            world.picks[arrivals] = unit.index
            arrivals += 1
    # Only now is the heap free: steering may search for a route with it.
    for index in world.picks[:arrivals]:
        unit = world.units[index]
        unit.claim = claim(world.rules, world.status, world.sides[unit.side], unit)
        heap_push(world.heap, world.cursors, -unit.claim, int(unit.index))
    if arrivals > 0:
        settle_arrivals(world)
    return attackers


@inlined
def pace(rules: Rules, unit: Unit) -> int:
    """The progress that the unit makes in a whole turn, set by its supply as the turn begins."""
    return math.ceil(unit.speed * CELL * supply_factor(rules, supply_level(unit), rules.unsupplied_speed))


@inlined
def set_stride(rules: Rules, unit: Unit) -> None:
    unit.stride = math.ceil(pace(rules, unit) / rules.ticks)


@inlined
def _pay_toward(world: World, unit: Unit, direction: int) -> bool:
    """Add a tick's progress, and say whether it now covers the step."""
    heading = world.links[unit.cell, direction].cell
    keeps_progress = (unit.heading == heading) | (unit.heading == NONE)
    unit.heading, unit.direction = heading, direction
    unit.fare = world.step_costs[unit.cell, direction]
    # What is left over from a step carries into the next, but a unit kept waiting saves nothing up.
    unit.progress = (min(unit.progress, unit.fare) if keeps_progress else 0) + unit.stride
    return unit.progress >= unit.fare
