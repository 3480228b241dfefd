"""Tracing the supply chain from cities and HQs.

HQs move, so theirs is traced afresh. The cities' is only repaired, as few cells change hands in a turn:
supply that came through those is withdrawn, and flows back in from around the gap.
"""

from .chain import add_source, flood, loss, loss_rate_of
from .codes import DIRECTIONS, FULL, NONE, Tier
from .jit import compiled, inlined
from .networks import count_source, depot_of, join, join_networks, open_depot
from .queues import frontier_add, frontier_take, frontier_waits, heap_pop, heap_push
from .state import World


@compiled
def trace_cities(world: World) -> None:
    _reopen_gaps(world)
    seen = joins = 0
    for index in range(len(world.cities)):
        city = world.cities[index]
        cell = world.cells[city.cell]
        open_depot(world.depots, index, city.output, city.stockpile)
        if city.output + city.stockpile > 0 and cell.controller != NONE and world.rules.supply:
            joins, seen = count_source(joins, seen, cell.controller)
            if cell.reach[Tier.CITIES] < FULL:
                add_source(world, Tier.CITIES, index, city.cell)
    flood(world, Tier.CITIES)
    join_networks(world, Tier.CITIES, joins)


@compiled
def trace_hqs(world: World) -> None:
    """An empty HQ floods too: the same reach says which units it heartens."""
    for here in world.land:
        world.cells[here].reach[Tier.HQS] = 0
    seen = joins = 0
    for unit in world.units:
        index, cell = depot_of(world, unit), world.cells[unit.cell]
        open_depot(world.depots, index, unit.stock if unit.supplies else 0, 0)
        if not (unit.alive and unit.supplies):
            continue
        if cell.reach[Tier.HQS] > 0:
            join(world.depots, index, int(cell.depot[Tier.HQS]))
        else:
            joins, seen = count_source(joins, seen, unit.alliance)
            add_source(world, Tier.HQS, index, int(unit.cell))
    flood(world, Tier.HQS)
    join_networks(world, Tier.HQS, joins)


@inlined
def _reopen_gaps(world: World) -> None:
    """Withdraw what may no longer get through, and put the supplied cells around it on the frontier."""
    for index in world.land:
        if world.cells[index].changed_hands:
            world.cells[index].changed_hands = False
            frontier_add(world, index)
            _doubt_diagonals(world, index)
    _withdraw(world)
    while world.cursors.heap_size > 0:
        gap = heap_pop(world.heap, world.cursors)
        for direction in range(DIRECTIONS):
            neighbour = world.links[gap, direction].cell
            if world.cells[neighbour].reach[Tier.CITIES] > 0:
                frontier_add(world, neighbour)


@inlined
def _doubt_diagonals(world: World, index: int) -> None:
    """A cell in enemy hands closes the diagonals beside it, so the farther end of each is in doubt."""
    for direction in range(DIRECTIONS):
        link = world.links[index, direction]
        if link.left == link.right:
            continue
        left, right = world.links[index, link.left].cell, world.links[index, link.right].cell
        first, second = world.cells[left], world.cells[right]
        closed = first.controller == second.controller != world.cells[index].controller
        if closed and min(first.reach[Tier.CITIES], second.reach[Tier.CITIES]) > 0:
            frontier_add(world, left if first.reach[Tier.CITIES] < second.reach[Tier.CITIES] else right)


@inlined
def _withdraw(world: World) -> None:
    """Empty the frontier's cells and all that they feed, and list them on the heap."""
    loss_rate = loss_rate_of(world, Tier.CITIES)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        reach = int(world.cells[here].reach[Tier.CITIES])
        world.cells[here].reach[Tier.CITIES] = 0
        heap_push(world.heap, world.cursors, 0, int(here))
        for direction in range(DIRECTIONS):
            neighbour = world.links[here, direction].cell
            if (
                0
                < world.cells[neighbour].reach[Tier.CITIES]
                == reach - loss(world, here, direction, loss_rate)
            ):
                frontier_add(world, neighbour)
