"""What the terrain allows and what it costs. Nothing here looks at units."""

import math

from .codes import NONE
from .jit import inlined
from .records import Table
from .rules import Rules
from .state import Cell, Link, Place, Side, World


@inlined
def percent(factor: float) -> int:
    return int(factor * 100 + 0.5)


@inlined
def has_exit(cell: Cell, direction: int) -> bool:
    return (cell.exits >> direction) & 1 == 1


@inlined
def step_cost(rules: Rules, origin: Cell, link: Link, destination: Cell) -> int:
    """A step's length, stretched by the ground that it enters. Transport lines bridge rivers."""
    cost = destination.move_cost
    if origin.transport and destination.transport:
        cost = min(cost, percent(rules.transport_cost))
    return (int(link.length) * int(cost) + 99) // 100


@inlined
def direction_to(links: Table[Link], cell: int, neighbour: int) -> int:
    """The direction of `neighbour`, or NONE if the cells do not touch."""
    for direction in range(links.shape[1]):
        if links[cell, direction].cell == neighbour:
            return direction
    return NONE


@inlined
def distance(places: Table[Place], first: int, second: int) -> int:
    """The straight line between two cells."""
    south = float(places[first].south - places[second].south)
    east = float(places[first].east - places[second].east)
    return int(math.sqrt(south * south + east * east))


@inlined
def travel_estimate(world: World, cell: int, goal: int) -> int:
    """The cost of reaching `goal` without a search: exact for a charted city, else the straight line."""
    city = world.cells[goal].city
    if 0 <= city < len(world.city_costs):
        return int(world.city_costs[city, cell])
    return distance(world.places, cell, goal)


@inlined
def seat_of(side: Side) -> int:
    """The side's row of `world.compass`.

    Equally good directions are tried in that order, so that mirrored armies make mirrored choices.
    """
    return (1 if side.south_sign < 0 else 0) + (2 if side.east_sign < 0 else 0)
