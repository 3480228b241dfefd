"""The supply chain: how far each tier's supply reaches, and which depots share a network.

A cell has one controller, so one flood serves every alliance. Depots whose floods touch pool what they
have. That leaves no tie to break over which of them serves a cell.
"""

from .bits import bit_if, take_lowest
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
    flood(world, Tier.CITIES)


@compiled
def trace_hqs(world: World) -> None:
    """An empty HQ floods too: the same reach says which units it heartens."""
    _clear(world, Tier.HQS)
    for unit in world.units:
        index = depot_of(world, unit)
        _open_depot(world.depots[index], index, unit.stock if unit.supplies else 0)
        if unit.alive and unit.supplies:
            _seed(world, Tier.HQS, index, unit.cell)
    flood(world, Tier.HQS)


@inlined
def depot_of(world: World, unit: Unit) -> int:
    return len(world.cities) + int(unit.index)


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
def flood(world: World, tier: Tier) -> None:
    """Spread supply from the cells on the frontier, for as long as that improves anything."""
    loss_rate = loss_rate_of(world, tier)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        cell = world.cells[here]
        ways = _ways_onward(world, tier, here, loss_rate)
        while ways:
            direction, ways = take_lowest(ways)
            link = world.links[here, direction]
            if _passes_enemy_land(world, here, direction):
                continue
            beyond = world.cells[link.cell]
            if _is_other_network(beyond, tier, cell.depot[tier]):
                _join(world.depots, cell.depot[tier], beyond.depot[tier])
            reach = int(cell.reach[tier]) - loss(world, here, direction, loss_rate)
            if reach > beyond.reach[tier]:
                beyond.reach[tier] = reach
                beyond.depot[tier] = cell.depot[tier]
                frontier_add(world, link.cell)


@inlined
def _ways_onward(world: World, tier: Tier, here: int, loss_rate: int) -> int:
    """The directions of the alliance's own cells that `here` improves or joins up with."""
    cell = world.cells[here]
    reach, depot, controller = int(cell.reach[tier]), cell.depot[tier], cell.controller
    ways = 0
    for direction in range(DIRECTIONS):
        beyond = world.cells[world.links[here, direction].cell]
        improves = reach - loss(world, here, direction, loss_rate) > beyond.reach[tier]
        ours = beyond.controller == controller
        ways |= bit_if(ours & (improves | _is_other_network(beyond, tier, depot)), direction)
    return ways & int(cell.exits)


@inlined
def _passes_enemy_land(world: World, here: int, direction: int) -> bool:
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
    return int(world.step_costs[here, direction]) * loss_rate >> FRACTION_BITS


@inlined
def _is_other_network(cell: Cell, tier: Tier, depot: int) -> bool:
    """Or the same one by another name, which costs only a wasted join."""
    return (cell.reach[tier] > 0) & (cell.depot[tier] != depot)
