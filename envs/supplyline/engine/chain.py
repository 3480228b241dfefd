"""The supply chain: how far each tier's supply reaches, and which depots share a network.

A cell has one controller, so one flood serves every alliance. Depots whose floods touch pool what they
have. That leaves no tie to break over which of them serves a cell.
"""

from .bits import bit_if, has_bit, take_lowest
from .codes import CELL, DIRECTIONS, FULL, NONE, Tier
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .records import Table
from .state import Cell, Depot, Unit, World

FRACTION_BITS = 16


@compiled
def trace_cities(world: World) -> None:
    _clear(world, Tier.CITIES)
    for index in range(len(world.cities)):
        city = world.cities[index]
        _open_depot(world.depots[index], index, city.output)
        if city.output > 0 and world.cells[city.cell].controller != NONE and world.rules.supply:
            _seed(world, Tier.CITIES, index, city.cell)
    _flood(world, Tier.CITIES, world.rules.supply_range)


@compiled
def trace_hqs(world: World) -> None:
    """An empty HQ floods too: the same reach says which units it heartens."""
    _clear(world, Tier.HQS)
    for unit in world.units:
        index = depot_of(world, unit)
        _open_depot(world.depots[index], index, unit.stock if unit.supplies else 0)
        if unit.alive and unit.supplies:
            _seed(world, Tier.HQS, index, unit.cell)
    _flood(world, Tier.HQS, world.rules.hq_range)


@inlined
def depot_of(world: World, unit: Unit) -> int:
    return len(world.cities) + unit.index


@inlined
def network_of(depots: Table[Depot], index: int) -> int:
    """The depot that keeps the books for the network that depot `index` is in."""
    depot = depots[index]
    while depots[depot.parent].parent != depot.parent:
        depot.parent = depots[depot.parent].parent
    return depot.parent


@inlined
def _clear(world: World, tier: Tier) -> None:
    for cell in world.cells:
        cell.reach[tier] = 0


@inlined
def _open_depot(depot: Depot, index: int, pool: int) -> None:
    depot.parent, depot.pool, depot.demand = index, pool, 0


@inlined
def _seed(world: World, tier: Tier, depot: int, index: int) -> None:
    cell = world.cells[index]
    if cell.reach[tier] > 0:
        _join(world.depots, depot, cell.depot[tier])
    cell.reach[tier] = FULL
    cell.depot[tier] = depot
    frontier_add(world, index)


@compiled
def _join(depots: Table[Depot], first: int, second: int) -> None:
    keeper, other = depots[network_of(depots, first)], depots[network_of(depots, second)]
    if keeper.parent != other.parent:
        keeper.pool += other.pool
        other.parent = keeper.parent


@compiled
def _flood(world: World, tier: Tier, cells_of_range: float) -> None:
    loss_rate = int(FULL * 2**FRACTION_BITS / (cells_of_range * CELL))
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        cell = world.cells[here]
        ways, hostile = _ways_onward(world, tier, here, loss_rate)
        while ways:
            direction, ways = take_lowest(ways)
            link = world.links[here, direction]
            # Supply steps diagonally only past cells that no enemy owns.
            if hostile and link.left != NONE and has_bit(hostile, link.left) | has_bit(hostile, link.right):
                continue
            beyond = world.cells[link.cell]
            if _is_other_network(beyond, tier, cell.depot[tier]):
                _join(world.depots, cell.depot[tier], beyond.depot[tier])
            reach = int(cell.reach[tier]) - _loss(world, here, direction, loss_rate)
            if reach > beyond.reach[tier]:
                beyond.reach[tier] = reach
                beyond.depot[tier] = cell.depot[tier]
                frontier_add(world, link.cell)


@inlined
def _ways_onward(world: World, tier: Tier, here: int, loss_rate: int) -> tuple[int, int]:
    """The directions of own cells that `here` improves or joins up with, and those of enemy cells."""
    cell = world.cells[here]
    reach, depot, controller = int(cell.reach[tier]), cell.depot[tier], cell.controller
    ways = hostile = 0
    for direction in range(DIRECTIONS):
        beyond = world.cells[world.links[here, direction].cell]
        improves = reach - _loss(world, here, direction, loss_rate) > beyond.reach[tier]
        ours = beyond.controller == controller
        ways |= bit_if(ours & (improves | _is_other_network(beyond, tier, depot)), direction)
        hostile |= bit_if((beyond.controller != controller) & (beyond.controller != NONE), direction)
    return ways & int(cell.exits), hostile


@inlined
def _loss(world: World, here: int, direction: int, loss_rate: int) -> int:
    return int(world.step_costs[here, direction]) * loss_rate >> FRACTION_BITS


@inlined
def _is_other_network(cell: Cell, tier: Tier, depot: int) -> bool:
    """Or the same one by another name, which costs only a wasted join."""
    return (cell.reach[tier] > 0) & (cell.depot[tier] != depot)
