"""A turn, from the orders already queued to the score."""

from .codes import NONE
from .combat import fight
from .jit import entry_point, inlined
from .movement.timed import move_units, set_stride
from .records import Array
from .recovery import dig_in, recover_or_wither
from .state import World, Worlds, world_at
from .supply import resupply, withdraw_lost_hqs
from .victory import count_points, judge
from .vision import look


@entry_point("the rules of a turn")
def resolve_turns(worlds: Worlds, games: Array) -> None:
    for game in games:
        resolve_turn(world_at(worlds, game))


@inlined
def resolve_turn(world: World) -> None:
    _begin(world)
    for tick in range(1, world.rules.ticks + 1):
        world.status.tick = tick
        if move_units(world) > 0:
            fight(world)
        dig_in(world)
    resupply(world)
    recover_or_wither(world)
    withdraw_lost_hqs(world)
    world.status.turn += 1
    world.status.tick = 0
    look(world)
    count_points(world)
    judge(world)


@inlined
def _begin(world: World) -> None:
    for unit in world.units:
        unit.fought = unit.moved = unit.was_blocked = unit.on_course = False
        unit.reported_attack = unit.reported_defence = NONE
        set_stride(world.rules, unit)
