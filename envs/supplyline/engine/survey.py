"""What is worked out from a map once: costs, exits, connected regions and the routes to its cities."""

from .bits import bit_if, has_bit, take_lowest
from .board import opposite
from .codes import DIRECTIONS, FAR, NONE, Terrain
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .records import Array
from .state import HALF_TURN, Cell, Link, World

MOST_COVER = 30_000


@compiled
def survey(world: World) -> None:
    for index in range(len(world.cities)):
        world.cells[world.cities[index].cell].city = index
    _rate_ground(world)
    _price_steps(world)
    _label_regions(world)
    for index in range(len(world.city_costs)):
        twin = world.cells[world.places[world.cities[index].cell].mirrored[HALF_TURN]].city
        if world.status.mirrored and 0 <= twin < index:
            _mirror_chart(world, world.city_costs[twin], world.city_costs[index])
        else:
            _chart_city(world, index)


@inlined
def _mirror_chart(world: World, original: Array, costs: Array) -> None:
    for cell in range(len(costs)):
        costs[cell] = original[world.places[cell].mirrored[HALF_TURN]]


@inlined
def _percent(factor: float) -> int:
    return int(factor * 100 + 0.5)


@inlined
def _step_cost(transport_cost: int, origin: Cell, link: Link, destination: Cell) -> int:
    """Transport lines bridge rivers, and are never worse than the ground beside them."""
    by_line = transport_cost if origin.transport & destination.transport else FAR
    return (int(link.length) * min(int(destination.move_cost), by_line) + 99) // 100


@compiled
def _rate_ground(world: World) -> None:
    rules = world.rules
    cheapest = FAR
    for cell in world.cells:
        ground = world.terrains[cell.terrain]
        river = rules.river_defence if cell.river else 1.0
        city = rules.city_defence if cell.city != NONE else 1.0
        cell.cover = min(max(1, _percent(ground.defence * river * city)), MOST_COVER)
        if cell.terrain == Terrain.SEA or cell.terrain == Terrain.IMPASSABLE:
            cell.move_cost = 0
            continue
        cell.move_cost = _percent(ground.move_cost + (rules.river_cost if cell.river else 0.0))
        cheapest = min(
            cheapest, int(cell.move_cost), _percent(rules.transport_cost) if cell.transport else FAR
        )
    world.status.cheapest_step = cheapest


@compiled
def _price_steps(world: World) -> None:
    transport_cost = _percent(world.rules.transport_cost)
    for here in range(len(world.cells)):
        cell, land, exits = world.cells[here], 0, 0
        for direction in range(DIRECTIONS):
            link = world.links[here, direction]
            beyond = world.cells[link.cell]
            world.step_costs[here, direction] = _step_cost(transport_cost, cell, link, beyond)
            land |= bit_if((beyond.move_cost > 0) & (link.cell != here), direction)
        for direction in range(DIRECTIONS):
            link = world.links[here, direction]
            exits |= bit_if(has_bit(land, link.left) & has_bit(land, link.right), direction)
        cell.exits = exits & land if cell.move_cost > 0 else 0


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
            unlabelled = 0
            for direction in range(DIRECTIONS):
                unlabelled |= bit_if(world.cells[world.links[here, direction].cell].region == NONE, direction)
            unlabelled &= int(world.cells[here].exits)
            while unlabelled:
                direction, unlabelled = take_lowest(unlabelled)
                world.cells[world.links[here, direction].cell].region = first
                frontier_add(world, world.links[here, direction].cell)


@compiled
def _chart_city(world: World, city: int) -> None:
    """Spread costs outward from a city, so that routes to it need no search."""
    costs, links = world.city_costs[city], world.links
    costs[:] = FAR
    costs[world.cities[city].cell] = 0
    frontier_add(world, world.cities[city].cell)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        so_far, cheaper = int(costs[here]), 0
        for direction in range(DIRECTIONS):
            origin = links[here, direction].cell
            cheaper |= bit_if(
                so_far + int(world.step_costs[origin, opposite(direction)]) < costs[origin], direction
            )
        cheaper &= int(world.cells[here].exits)
        while cheaper:
            direction, cheaper = take_lowest(cheaper)
            origin = links[here, direction].cell
            costs[origin] = so_far + int(world.step_costs[origin, opposite(direction)])
            frontier_add(world, origin)
