"""The `timed` rule: a unit gathers progress each tick, and enters the next cell when it has paid for it."""

import math

from ..codes import CELL, NONE
from ..jit import compiled, inlined
from ..map.board import step_cost
from ..rules import Rules
from ..state import Unit, World
from ..state.queues import heap_push
from ..units.condition import claim, supply_factor, supply_level
from ..units.stacks import holds_enemy
from ..units.zones import zone_toll
from .steering import is_at_rest, steer
from .traffic import settle_arrivals


@compiled
def move_in_time(world: World) -> int:
    """One tick, steered by the board as it stood before anyone moved. Returns how many attack instead."""
    arrivals = attackers = undecided = 0
    for unit in world.units:  # most carry on as they were, and this loop has no branch to mispredict
        unit.attacking = NONE
        carries_on = unit.alive & unit.on_course & _way_is_clear(world, unit)
        arrivals = _advance_if(world, unit, carries_on, arrivals)
        world.pending[undecided] = unit.index
        undecided += unit.alive & (not carries_on) & (not is_at_rest(world, unit))
    for index in world.pending[:undecided]:
        unit = world.units[index]
        direction = steer(world, unit)
        attackers += unit.attacking != NONE
        if direction != NONE:
            _head(world, unit, direction)
            arrivals = _advance_if(world, unit, True, arrivals)
    # Only now is the heap free: steering may search for a route with it.
    for index in world.picks[:arrivals]:
        unit = world.units[index]
        ground = step_cost(world, unit.cell, unit.direction, unit.afloat)
        unit.fare = ground + zone_toll(world, unit, unit.cell, unit.heading)  # only now, as zones shift
        if unit.progress >= unit.fare:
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
def _advance_if(world: World, unit: Unit, advances: bool, arrivals: int) -> int:
    """Add the unit to the `arrivals` in `world.picks` if that pays for its step, and return their number."""
    # What is left over from a step carries into the next, but a unit kept waiting saves nothing up.
    before, after = unit.progress, min(unit.progress, unit.fare) + unit.stride
    unit.progress = after if advances else before
    world.picks[arrivals] = unit.index
    return arrivals + (advances & (after >= unit.fare))


@inlined
def _head(world: World, unit: Unit, direction: int) -> None:
    """Take up a step. Progress made toward another cell is lost."""
    link = world.links[unit.cell, direction]
    keeps_progress = (unit.heading == link.cell) | (unit.heading == NONE)
    unit.progress = unit.progress if keeps_progress else 0
    paid = unit.progress if unit.heading == link.cell else 0  # toward a toll, perhaps
    fare = max(step_cost(world, unit.cell, direction, unit.afloat), paid)
    unit.heading, unit.direction, unit.fare = link.cell, direction, fare
    unit.left, unit.right = world.links[unit.cell, link.left].cell, world.links[unit.cell, link.right].cell


@inlined
def _way_is_clear(world: World, unit: Unit) -> bool:
    """Only an enemy can give a unit cause to steer again in the middle of a step."""
    cells, alliance = world.cells, unit.alliance
    beside = holds_enemy(cells[unit.left], alliance) | holds_enemy(cells[unit.right], alliance)
    return not (beside | holds_enemy(cells[max(unit.heading, 0)], alliance))
