"""What is worked out from a map once: costs, exits, connected regions and the routes to its cities."""

from .bits import bit_if, has_bit, take_lowest
from .board import exits_of, is_navigable, opposite, region_of
from .codes import DIRECTIONS, FAR, NONE, Terrain
from .jit import compiled, inlined
from .queues import frontier_add, frontier_take, frontier_waits
from .records import Array
from .state import HALF_TURN, Cell, Link, World

MOST_COVER = 30_000
OPEN_WATER = 100  # the move cost of the sea, in percent


@compiled
def survey(world: World) -> None:
    """What never changes."""
    for index in range(len(world.cities)):
        world.cells[world.cities[index].cell].city = index
    _rate_ground(world)
    _price_steps(world)
    _label_regions(world, True)


@compiled
def survey_land(world: World) -> None:
    """What changes as a neutral's borders open."""
    for here in world.land:
        _find_exits(world, here)
    _label_regions(world, False)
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
    ground = int(destination.move_cost) if destination.move_cost > 0 else OPEN_WATER
    return (int(link.length) * min(ground, by_line) + 99) // 100


@compiled
def _rate_ground(world: World) -> None:
    rules = world.rules
    cheapest = OPEN_WATER
    for cell in world.cells:
        ground = world.terrains[cell.terrain]
        river = rules.river_defence if cell.river else 1.0
        city = rules.city_defence if cell.city != NONE else 1.0
        cell.cover = min(max(1, _percent(ground.defence * river * city)), MOST_COVER)
        if ground.move_cost == 0:
            cell.move_cost, cell.cover = 0, 100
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
        cell, water, adjoins = world.cells[here], 0, 0
        for direction in range(DIRECTIONS):
            link = world.links[here, direction]
            beyond = world.cells[link.cell]
            world.step_costs[here, direction] = _step_cost(transport_cost, cell, link, beyond)
            exists = link.cell != here
            same_shore = (beyond.terrain == Terrain.SEA) == (cell.terrain == Terrain.SEA)
            water |= bit_if(exists & is_navigable(beyond), direction)
            adjoins |= bit_if(exists & same_shore, direction)
        cell.sea_exits = _without_corners(world, here, water) if is_navigable(cell) else 0
        cell.adjoins = adjoins


@inlined
def _find_exits(world: World, here: int) -> None:
    cell, land = world.cells[here], 0
    for direction in range(DIRECTIONS):
        neighbour = world.links[here, direction].cell
        beyond = world.cells[neighbour]
        land |= bit_if(
            (neighbour != here) & (beyond.move_cost > 0) & (beyond.neutral == cell.neutral), direction
        )
    cell.exits = _without_corners(world, here, land) if cell.move_cost > 0 else 0


@inlined
def _without_corners(world: World, here: int, open_ways: int) -> int:
    """The diagonal rule: a step needs both its side cells to be open too."""
    exits = 0
    for direction in range(DIRECTIONS):
        link = world.links[here, direction]
        exits |= bit_if(has_bit(open_ways, link.left) & has_bit(open_ways, link.right), direction)
    return exits & open_ways


@inlined
def _label(cell: Cell, afloat: bool, region: int) -> None:
    if afloat:
        cell.sea_region = region
    else:
        cell.region = region


@compiled
def _label_regions(world: World, afloat: bool) -> None:
    for index in range(len(world.cells)):
        _label(world.cells[index], afloat, NONE if exits_of(world.cells[index], afloat) else index)
    for first in range(len(world.cells)):
        if region_of(world.cells[first], afloat) != NONE:
            continue
        _label(world.cells[first], afloat, first)
        frontier_add(world, first)
        while frontier_waits(world.cursors):
            here = frontier_take(world)
            unlabelled = 0
            for direction in range(DIRECTIONS):
                beyond = world.cells[world.links[here, direction].cell]
                unlabelled |= bit_if(region_of(beyond, afloat) == NONE, direction)
            unlabelled &= exits_of(world.cells[here], afloat)
            while unlabelled:
                direction, unlabelled = take_lowest(unlabelled)
                _label(world.cells[world.links[here, direction].cell], afloat, first)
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
