"""What is worked out from a map once: costs, exits, connected regions and the routes to its cities."""

from .board import has_exit, percent, step_cost
from .codes import FAR, NONE, Terrain
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .state import World


@compiled
def survey(world: World) -> None:
    for index in range(len(world.cities)):
        world.cells[world.cities[index].cell].city = index
    _rate_ground(world)
    _find_exits(world)
    _label_regions(world)
    for index in range(len(world.city_costs)):
        _chart_city(world, index)


@compiled
def _rate_ground(world: World) -> None:
    rules = world.rules
    cheapest = FAR
    for cell in world.cells:
        ground = world.terrains[cell.terrain]
        river = rules.river_defence if cell.river else 1.0
        city = rules.city_defence if cell.city != NONE else 1.0
        cell.cover = max(1, percent(ground.defence * river * city))
        if cell.terrain == Terrain.SEA or cell.terrain == Terrain.IMPASSABLE:
            cell.move_cost = 0
            continue
        cell.move_cost = percent(ground.move_cost + (rules.river_cost if cell.river else 0.0))
        cheapest = min(cheapest, cell.move_cost, percent(rules.transport_cost) if cell.transport else FAR)
    world.status.cheapest_step = cheapest


@inlined
def _leads_to_land(world: World, cell: int, direction: int) -> bool:
    neighbour = world.links[cell, direction].cell
    return neighbour != NONE and world.cells[neighbour].move_cost > 0


@compiled
def _find_exits(world: World) -> None:
    for cell in range(len(world.cells)):
        straight = 0
        for direction in range(world.links.shape[1]):
            if _leads_to_land(world, cell, direction):
                straight |= 1 << direction
        exits = straight if world.cells[cell].move_cost > 0 else 0
        for direction in range(world.links.shape[1]):
            link = world.links[cell, direction]
            if link.left != NONE and (straight >> int(link.left)) & (straight >> int(link.right)) & 1 == 0:
                exits &= ~(1 << direction)
        world.cells[cell].exits = exits


@compiled
def _label_regions(world: World) -> None:
    for cell in world.cells:
        cell.region = NONE
    for first in range(len(world.cells)):
        if world.cells[first].region != NONE:
            continue
        world.cells[first].region = first
        frontier_add(world, first)
        while frontier_waits(world.cursors):
            here = frontier_take(world)
            for direction in range(world.links.shape[1]):
                neighbour = world.links[here, direction].cell
                if has_exit(world.cells[here], direction) and world.cells[neighbour].region == NONE:
                    world.cells[neighbour].region = first
                    frontier_add(world, neighbour)


@compiled
def _chart_city(world: World, city: int) -> None:
    """Spread costs outward from a city, so that routes to it need no search."""
    costs = world.city_costs[city]
    costs[:] = FAR
    costs[world.cities[city].cell] = 0
    frontier_add(world, world.cities[city].cell)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        cell = world.cells[here]
        for direction in range(world.links.shape[1]):
            if has_exit(cell, direction):
                link = world.links[here, direction]
                cost = costs[here] + step_cost(world.rules, world.cells[link.cell], link, cell)
                if cost < costs[link.cell]:
                    costs[link.cell] = cost
                    frontier_add(world, link.cell)
