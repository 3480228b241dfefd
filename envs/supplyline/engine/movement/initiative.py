"""The `initiative` rule: in each round every pod steps one tile, the fastest first."""

from ..codes import NONE
from ..jit import compiled, inlined
from ..state import Unit, World
from ..state.queues import heap_push
from ..state.rng import DRAW_BITS, Draw, draw_bits
from .melee import engage
from .rounds import arrive, is_overtime, is_travelling, line_up, next_direction, supplied_pace, try_step


@compiled
def allot_tiles(world: World) -> None:
    for unit in world.units:
        unit.allowance = supplied_pace(world, unit)


@compiled
def move_pods(world: World) -> None:
    """A blocked step is spent like any other, so a pod has as many rounds as tiles."""
    for unit in world.units:
        if _has_tiles_left(world, unit):
            lot = draw_bits(world.status, unit.key, Draw.CLAIM, 0)
            heap_push(world.heap, world.cursors, lot - (int(unit.initiative) << DRAW_BITS), int(unit.index))
    movers = world.picks[: line_up(world)]
    for index in movers:
        unit = world.units[index]
        direction = next_direction(world, unit)
        if direction != NONE and try_step(world, unit, direction):
            arrive(world, unit)
    if is_overtime(world):
        for index in movers:
            engage(world, world.units[index])
    else:
        for unit in world.units:
            if unit.alive:
                engage(world, unit)


@inlined
def _has_tiles_left(world: World, unit: Unit) -> bool:
    return world.status.tick <= unit.allowance and is_travelling(world, unit)
