"""The ways over long distances: railways, and the convoys that lift troops."""

import math

from ..codes import CELL, FAR, FULL, NONE, Reason
from ..jit import compiled, inlined
from ..jit.bits import take_lowest
from ..map.board import are_joined, distance
from ..rules import Rules
from ..state import Unit, World
from ..state.queues import frontier_add, frontier_take, frontier_waits
from ..supply.chain import passes_enemy_land
from ..units.harbours import harbour_of, is_our_port


@compiled
def flood_rails(world: World, origin: int, goal: int) -> None:
    """Mark the cells that trains can reach from a city, over its alliance's land, with their distance.

    Given a goal, it leaves out what cannot be on the way there.
    """
    world.cursors.search += 1
    world.marks[origin].search, world.marks[origin].cost = world.cursors.search, 0
    frontier_add(world, origin)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        ways = (
            int(world.cells[here].exits)
            if goal == NONE or world.marks[here].cost < rail_distance(world, goal)
            else 0
        )
        while ways:
            direction, ways = take_lowest(ways)
            link = world.links[here, direction]
            beyond, cost = world.cells[link.cell], world.marks[here].cost + int(link.length)
            has_track = (beyond.transport or beyond.city != NONE) and cost < rail_distance(world, link.cell)
            is_ours = beyond.controller == world.cells[origin].controller
            if has_track and is_ours and not passes_enemy_land(world, here, direction):
                world.marks[link.cell].search, world.marks[link.cell].cost = world.cursors.search, cost
                frontier_add(world, link.cell)


@inlined
def rail_distance(world: World, cell: int) -> int:
    """By the latest flood. FAR where it did not get to."""
    mark = world.marks[cell]
    return mark.cost if mark.search == world.cursors.search else FAR


@inlined
def can_lift_from(world: World, convoy_cell: int, harbour: int) -> bool:
    is_near = distance(world.places, convoy_cell, harbour) <= world.rules.lift_range * CELL
    return is_near and are_joined(world, convoy_cell, harbour, True)


@inlined
def _size_in_corps(rules: Rules, unit: Unit) -> float:
    return rules.army_scale if unit.is_army else 1.0


@inlined
def lift_of(rules: Rules, convoy: Unit) -> int:
    """The corps that it can carry, to the nearest."""
    return int(rules.lift * _size_in_corps(rules, convoy) * convoy.strength / FULL + 0.5)


@inlined
def berths_for(rules: Rules, unit: Unit) -> int:
    return math.ceil(_size_in_corps(rules, unit))


@inlined
def could_lift(world: World, convoy: Unit, unit: Unit, port: int) -> bool:
    """Whether a convoy is near enough and large enough, whatever it is doing now."""
    is_ours = convoy.hold > 0 and convoy.alive and convoy.alliance == unit.alliance
    is_large = is_ours and lift_of(world.rules, convoy) >= berths_for(world.rules, unit)
    return is_large and can_lift_from(world, convoy.cell, harbour_of(world, port))


@compiled
def check_embarkation(world: World, unit: Unit, port: int) -> Reason:
    if not is_our_port(world, unit.alliance, port):
        return Reason.NOT_IN_PORT
    if unit.queued > 0 and world.tasks[unit.index, 0].carrier != NONE and port == unit.cell:
        return Reason.NO_REASON  # it has a passage, however far its convoy has got
    for convoy in world.units:
        if could_lift(world, convoy, unit, port):
            return Reason.NO_REASON
    return Reason.NO_CONVOY


@inlined
def share_a_sea(world: World, first: int, second: int) -> bool:
    """Whether two cells are ports that a ship can sail between."""
    here, there = harbour_of(world, first), harbour_of(world, second)
    return here != NONE and there != NONE and are_joined(world, here, there, True)


@compiled
def check_strategic_move(world: World, unit: Unit, start: int, target: int) -> Reason:
    """Leaves the railways from `start` flooded."""
    if world.cells[start].city == NONE or world.cells[start].controller != unit.alliance:
        return Reason.NOT_IN_CITY
    if world.cells[target].city == NONE or world.cells[target].controller != unit.alliance:
        return Reason.NOT_OUR_CITY
    flood_rails(world, start, target if are_joined(world, start, target, False) else start)
    if rail_distance(world, target) < FAR:
        return Reason.NO_REASON
    if not share_a_sea(world, start, target):
        return Reason.NOT_CONNECTED
    return check_embarkation(world, unit, start)
