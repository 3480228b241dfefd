"""The supply chain: how far each tier's supply reaches, and which depots share a network.

A cell has one controller, so one flood serves every alliance. Depots whose floods touch pool what they
have. That leaves no tie to break over which of them serves a cell.
"""

from .board import has_exit, step_cost
from .codes import CELL, FULL, NONE, Tier
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .records import Table
from .state import Depot, Unit, World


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
    loss_per_cost = FULL / (cells_of_range * CELL)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        cell = world.cells[here]
        for direction in range(world.links.shape[1]):
            if not _carries(world, here, direction):
                continue
            link = world.links[here, direction]
            beyond = world.cells[link.cell]
            if beyond.reach[tier] > 0 and beyond.depot[tier] != cell.depot[tier]:
                _join(world.depots, cell.depot[tier], beyond.depot[tier])
            if beyond.reach[tier] >= cell.reach[tier]:
                continue
            reach = cell.reach[tier] - int(step_cost(world.rules, cell, link, beyond) * loss_per_cost)
            if reach > beyond.reach[tier]:
                beyond.reach[tier] = reach
                beyond.depot[tier] = cell.depot[tier]
                frontier_add(world, link.cell)


@inlined
def _carries(world: World, here: int, direction: int) -> bool:
    """Supply steps between an alliance's own cells, and diagonally only past cells that no enemy owns."""
    cell, link = world.cells[here], world.links[here, direction]
    if not has_exit(cell, direction) or world.cells[link.cell].controller != cell.controller:
        return False
    if link.left == NONE:
        return True
    left = world.cells[world.links[here, link.left].cell].controller
    right = world.cells[world.links[here, link.right].cell].controller
    return (left == cell.controller or left == NONE) and (right == cell.controller or right == NONE)
