"""Bringing the cities' supply chain up to date after a turn, without tracing all of it again.

Few cells change hands in a turn. Supply that came through them is withdrawn, and flows back in from
around the gap. The result is exactly that of a fresh trace.
"""

from .chain import flood, loss, loss_rate_of, network_of, trace_cities
from .codes import DIRECTIONS, NONE, Tier
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits, heap_pop, heap_push
from .state import World


@compiled
def repair_chain(world: World) -> None:
    for index in range(len(world.cells)):
        if world.cells[index].changed_hands:
            world.cells[index].changed_hands = False
            frontier_add(world, index)
            _doubt_diagonals(world, index)
    # Networks can be joined but not parted, so one that may have split is traced afresh.
    if _withdraw(world):
        world.cursors.heap_size = 0
        trace_cities(world)
        return
    while world.cursors.heap_size > 0:
        gap = heap_pop(world.heap, world.cursors)
        for direction in range(DIRECTIONS):
            neighbour = world.links[gap, direction].cell
            if world.cells[neighbour].reach[Tier.CITIES] > 0:
                frontier_add(world, neighbour)
    flood(world, Tier.CITIES)
    for depot in world.depots[: len(world.cities)]:
        depot.demand = 0


@inlined
def _doubt_diagonals(world: World, index: int) -> None:
    """A cell in enemy hands closes the diagonals beside it: withdraw from the farther end of each."""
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
def _withdraw(world: World) -> bool:
    """Empty the frontier's cells and all that they feed, listing them on the heap.

    Returns whether that touched a depot, or the seam between two depots of one network.
    """
    loss_rate, may_have_split = loss_rate_of(world, Tier.CITIES), False
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        cell = world.cells[here]
        reach, depot = int(cell.reach[Tier.CITIES]), cell.depot[Tier.CITIES]
        cell.reach[Tier.CITIES] = 0
        heap_push(world.heap, world.cursors, 0, int(here))
        may_have_split |= cell.city != NONE and world.cities[cell.city].output > 0
        for direction in range(DIRECTIONS if reach > 0 else 0):
            neighbour = world.links[here, direction].cell
            beyond = world.cells[neighbour]
            if beyond.reach[Tier.CITIES] == 0:
                continue
            if beyond.depot[Tier.CITIES] != depot:
                network = network_of(world.depots, depot)
                may_have_split |= network_of(world.depots, beyond.depot[Tier.CITIES]) == network
            elif beyond.reach[Tier.CITIES] == reach - loss(world, here, direction, loss_rate):
                frontier_add(world, neighbour)
    return may_have_split
