"""The supply chain: how far each tier's supply reaches.

A cell has one controller, so one flood serves every alliance.
"""

from .bits import bit_if, take_lowest
from .codes import CELL, DIRECTIONS, FULL, NONE, Tier
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .state import World

FRACTION_BITS = 16


@inlined
def add_source(world: World, tier: Tier, depot: int, index: int) -> None:
    cell = world.cells[index]
    cell.reach[tier] = FULL
    cell.depot[tier] = depot
    frontier_add(world, index)


@compiled
def flood(world: World, tier: Tier) -> None:
    """Spread supply from the cells on the frontier, for as long as that improves anything."""
    loss_rate = loss_rate_of(world, tier)
    least_loss = world.status.cheapest_step * world.status.shortest_link // 100 * loss_rate >> FRACTION_BITS
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        cell = world.cells[here]
        ways = _ways_onward(world, tier, here, loss_rate)
        while ways:
            direction, ways = take_lowest(ways)
            if passes_enemy_land(world, here, direction):
                continue
            neighbour = world.links[here, direction].cell
            reach = int(cell.reach[tier]) - loss(world, here, direction, loss_rate)
            world.cells[neighbour].reach[tier] = reach
            world.cells[neighbour].depot[tier] = cell.depot[tier]
            if reach > least_loss:
                frontier_add(world, neighbour)


@inlined
def _ways_onward(world: World, tier: Tier, here: int, loss_rate: int) -> int:
    """The directions of the alliance's own cells whose supply `here` can improve."""
    cell = world.cells[here]
    reach, controller, ways = int(cell.reach[tier]), cell.controller, 0
    for direction in range(DIRECTIONS):
        beyond = world.cells[world.links[here, direction].cell]
        improves = reach - loss(world, here, direction, loss_rate) > beyond.reach[tier]
        ways |= bit_if(improves & (beyond.controller == controller), direction)
    return ways & int(cell.exits)


@inlined
def passes_enemy_land(world: World, here: int, direction: int) -> bool:
    """The diagonal rule for supply. A straight step is checked against its own end, and so passes."""
    link, controller = world.links[here, direction], world.cells[here].controller
    left = world.cells[world.links[here, link.left].cell].controller
    right = world.cells[world.links[here, link.right].cell].controller
    return ((left != controller) & (left != NONE)) | ((right != controller) & (right != NONE))


@inlined
def loss_rate_of(world: World, tier: Tier) -> int:
    cells = world.rules.supply_range if tier == Tier.CITIES else world.rules.hq_range
    return int(FULL * 2**FRACTION_BITS / (cells * CELL))


@inlined
def loss(world: World, here: int, direction: int, loss_rate: int) -> int:
    """Never 0, which the repair of the chain relies on."""
    return max(1, int(world.step_costs[here, direction]) * loss_rate >> FRACTION_BITS)
