"""The `range_limit` rule: leaving a territory adds its cost to a count, which must stay within the range."""

from ..codes import MOST_ROUNDS, NONE, Reason
from ..jit import compiled, inlined
from ..rules import UNLIMITED
from ..state import Unit, World
from ..state.queues import heap_push
from ..state.rng import Draw, draw_bits
from ..units.events import log_blocked
from .rounds import arrive, is_overtime, is_travelling, line_up, next_direction, try_step


@inlined
def rounds_among(territories: int, ticks: int) -> int:
    """Enough to fight for a whole turn, and then to pass through every territory."""
    return min(ticks + territories, MOST_ROUNDS)


@compiled
def reset_counts(world: World) -> None:
    for cell in world.cells:
        cell.movement_count = 0
    for unit in world.units:
        unit.allowance = rounds_among(len(world.cells), world.rules.ticks) if unit.speed > 0 else 0


@compiled
def move_between_territories(world: World) -> None:
    for unit in world.units:
        if world.status.tick <= unit.allowance and is_travelling(world, unit):
            lot = draw_bits(world.status, unit.key, Draw.CLAIM, world.status.tick)
            heap_push(world.heap, world.cursors, lot, int(unit.index))
    for index in world.picks[: line_up(world)]:
        unit = world.units[index]
        if not _move(world, unit) and is_overtime(world):
            unit.allowance, unit.attacking = 0, NONE  # the time for fighting is over


@inlined
def _move(world: World, unit: Unit) -> bool:
    origin, direction = world.cells[unit.cell], next_direction(world, unit)
    if direction == NONE:
        return False
    count = min(int(origin.movement_count) + int(origin.leave_cost), UNLIMITED)
    if count > world.rules.range_limit:
        log_blocked(world, unit, world.links[unit.cell, direction].cell, Reason.NO_MOVEMENT_LEFT)
        unit.allowance = 0  # a count cannot fall while a unit stands in its territory
        return False
    if not try_step(world, unit, direction):
        return False
    destination = world.cells[unit.cell]
    destination.movement_count = max(int(destination.movement_count), count)
    arrive(world, unit)
    return True
