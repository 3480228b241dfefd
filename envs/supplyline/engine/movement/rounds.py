"""What the four rules that move in rounds have in common. Under them a blocked unit keeps its mission."""

import math

from ..codes import CELL, Reason
from ..jit import compiled, inlined, outlined
from ..map.board import has_exit
from ..state import Unit, World
from ..state.queues import heap_pop
from ..units.events import log_blocked
from ..units.missions import attacks, current_mission, give_up, travels
from ..units.relations import is_closed
from ..units.stacks import can_harm, has_room, holds_enemy, step
from .steering import intention, note_arrival
from .timed import pace


@inlined
def supplied_pace(world: World, unit: Unit) -> int:
    """Its speed in whole cells, as its supply allows."""
    return math.ceil(pace(world.rules, unit) / CELL)


@inlined
def is_travelling(world: World, unit: Unit) -> bool:
    return travels(unit, current_mission(world, unit))


@inlined
def is_overtime(world: World) -> bool:
    """Whether this round is an extra one, for those whose allowance is longer than the turn's ticks."""
    return world.status.tick > world.rules.ticks


@compiled
def line_up(world: World) -> int:
    """List the units on the heap in `world.picks`, and count them. That frees the heap for their routes."""
    count = 0
    while world.cursors.heap_size > 0:
        world.picks[count] = heap_pop(world.heap, world.cursors)
        count += 1
    return count


@outlined
def next_direction(world: World, unit: Unit) -> int:
    return intention(world, unit)


@outlined
def try_step(world: World, unit: Unit, direction: int) -> bool:
    """Take the step if the cell has room. If an enemy holds it, attack or not as the mission says."""
    target = int(world.links[unit.cell, direction].cell)
    cell = world.cells[target]
    if is_closed(cell, unit) or not has_exit(world.cells[unit.cell], unit.afloat, direction):
        give_up(world, unit, target, Reason.CLOSED_BORDER)
    elif holds_enemy(cell, unit.alliance):
        log_blocked(world, unit, target, Reason.ENEMY)
        if attacks(current_mission(world, unit)) and can_harm(world, unit, target):
            unit.attacking = target
    elif not has_room(world, unit, target):
        log_blocked(world, unit, target, Reason.OCCUPIED)
    else:
        step(world, unit, direction)
        return True
    return False


@outlined
def arrive(world: World, unit: Unit) -> None:
    note_arrival(world, unit)
