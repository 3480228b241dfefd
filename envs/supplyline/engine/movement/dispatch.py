"""Where the turn meets the movement rules. A rule says how a turn starts, and who steps where in a tick."""

from ..codes import NONE, Movement
from ..jit import compiled, inlined
from ..state import World
from .first_come import move_armies, muster_armies
from .initiative import allot_tiles, move_pods
from .range_limit import move_between_territories, reset_counts
from .rounds import is_travelling
from .strength import allot_steps, move_ships
from .timed import move_in_time


@compiled
def begin_movement(world: World) -> None:
    rule = world.rules.movement
    if rule == Movement.FIRST_COME:
        muster_armies(world)
    elif rule == Movement.INITIATIVE:
        allot_tiles(world)
    elif rule == Movement.STRENGTH:
        allot_steps(world)
    elif rule == Movement.RANGE_LIMIT:
        reset_counts(world)
    for side in world.sides:
        side.submitted = 0


@compiled
def move_units(world: World) -> int:
    """One tick. Returns how many units are marked as attacking."""
    return move_in_time(world) if world.rules.movement == Movement.TIMED else _play_round(world)


@compiled
def _play_round(world: World) -> int:
    for unit in world.units:
        unit.attacking = NONE
    rule = world.rules.movement
    if rule == Movement.FIRST_COME:
        move_armies(world)
    elif rule == Movement.INITIATIVE:
        move_pods(world)
    elif rule == Movement.STRENGTH:
        move_ships(world)
    else:
        move_between_territories(world)
    attackers = 0
    for unit in world.units:
        attackers += unit.attacking != NONE
    return attackers


@compiled
def has_moves_left(world: World) -> bool:
    """Whether anyone needs an extra round. Those who do not are untouched by it, so it gives nothing away."""
    for unit in world.units:
        if unit.allowance > world.status.tick and is_travelling(world, unit):
            return True
    return False


@inlined
def end_movement(world: World) -> None:
    """Only under `timed` does progress carry into the next turn."""
    world.status.tick = world.rules.ticks
    if world.rules.movement != Movement.TIMED:
        for unit in world.units:
            unit.progress = 0
            unit.held_up = unit.was_blocked and unit.queued > 0 and unit.allowance > 0
