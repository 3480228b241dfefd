"""The `timed` rule: a unit gathers progress each tick, and enters the next cell when it has paid for it."""

import math

from ..board import step_cost
from ..codes import CELL, NONE
from ..condition import claim, supply_factor, supply_level
from ..jit import compiled, inlined
from ..queues import heap_push
from ..rules import Rules
from ..state import Unit, World
from .steering import steer
from .traffic import settle_arrivals


@compiled
def move_units(world: World) -> None:
    """One tick. Every unit steers by the board as it stood before anyone moved."""
    arrivals = 0
    for unit in world.units:
        unit.attacking = NONE
        if not unit.alive:
            continue
        direction = steer(world, unit)
        if direction != NONE and _pay_toward(world, unit, direction):
            world.picks[arrivals] = unit.index
            arrivals += 1
    # Only now is the heap free: steering may search for a route with it.
    for index in world.picks[:arrivals]:
        unit = world.units[index]
        unit.claim = claim(world.rules, world.status, world.sides[unit.side], unit)
        heap_push(world.heap, world.cursors, -unit.claim, unit.index)
    if arrivals > 0:
        settle_arrivals(world)


@inlined
def pace(rules: Rules, unit: Unit) -> float:
    """The progress that the unit makes in a whole turn."""
    return unit.speed * CELL * supply_factor(rules, supply_level(unit), rules.unsupplied_speed)


@inlined
def _pay_toward(world: World, unit: Unit, direction: int) -> bool:
    """Add a tick's progress, and say whether it now covers the step."""
    link = world.links[unit.cell, direction]
    if unit.heading != link.cell and unit.heading != NONE:
        unit.progress = 0
    unit.heading, unit.direction = link.cell, direction
    unit.fare = step_cost(world.rules, world.cells[unit.cell], link, world.cells[link.cell])
    # What is left over from a step carries into the next, but a unit kept waiting saves nothing up.
    unit.progress = min(unit.progress, unit.fare) + math.ceil(pace(world.rules, unit) / world.rules.ticks)
    return unit.progress >= unit.fare
