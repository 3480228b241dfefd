"""The `timed` rule: a unit gathers progress each tick, and enters the next cell when it has paid for it."""

import math

from ..board import step_cost
from ..codes import CELL, NONE
from ..condition import claim, supply_factor, supply_level
from ..jit import compiled, inlined
from ..queues import heap_push
from ..rules import Rules
from ..stacks import holds_enemy
from ..state import Unit, World
from .steering import steer
from .traffic import settle_arrivals


@compiled
def move_in_time(world: World) -> int:
    """One tick, steered by the board as it stood before anyone moved. Returns how many attack instead."""
    arrivals = attackers = 0
    for unit in world.units:
        unit.attacking = NONE
        if not unit.alive:
            continue
        if not (unit.on_course and _way_is_clear(world, unit)):
            direction = steer(world, unit)
            attackers += unit.attacking != NONE
            if direction == NONE:
                continue
            _head(world, unit, direction)
        # What is left over from a step carries into the next, but a unit kept waiting saves nothing up.
        unit.progress = min(unit.progress, unit.fare) + unit.stride
        if unit.progress >= unit.fare:
            world.picks[arrivals] = unit.index
            arrivals += 1
    # Only now is the heap free: steering may search for a route with it.
    for index in world.picks[:arrivals]:
        unit = world.units[index]
        unit.claim = claim(world.rules, world.status, unit)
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
def _head(world: World, unit: Unit, direction: int) -> None:
    """Take up a step. Progress made toward another cell is lost."""
    link = world.links[unit.cell, direction]
    keeps_progress = (unit.heading == link.cell) | (unit.heading == NONE)
    unit.progress = unit.progress if keeps_progress else 0
    fare = step_cost(world, unit.cell, direction, unit.afloat)
    unit.heading, unit.direction, unit.fare = link.cell, direction, fare
    unit.left, unit.right = world.links[unit.cell, link.left].cell, world.links[unit.cell, link.right].cell


@inlined
def _way_is_clear(world: World, unit: Unit) -> bool:
    """Only an enemy can give a unit cause to steer again in the middle of a step."""
    cells, alliance = world.cells, unit.alliance
    beside = holds_enemy(cells[unit.left], alliance) | holds_enemy(cells[unit.right], alliance)
    return not (beside | holds_enemy(cells[unit.heading], alliance))
