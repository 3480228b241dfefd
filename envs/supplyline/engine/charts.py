"""The cost of the best route from every cell to every city, so that routes to cities need no search."""

from .bits import has_bit
from .codes import DIRECTIONS, FAR
from .jit import compiled, inlined
from .lanes import LANES, across, bits_of, lesser, put
from .state import World


@compiled
def chart_cities(world: World) -> None:
    """Eight cities at a time. The map is swept forward and back until no route improves."""
    cells, columns = world.city_costs.shape
    world.city_costs[:] = FAR
    for city in range(min(columns, len(world.cities))):
        world.city_costs[world.cities[city].cell, city] = 0
    for first in range(0, columns, LANES):
        forward = improved = True
        while improved:
            improved = False
            for place in range(cells):
                improved |= _improve(world, place if forward else cells - 1 - place, first)
            forward = not forward


@inlined
def _improve(world: World, here: int, first: int) -> bool:
    """Try going by way of each neighbour."""
    best = before = across(world.city_costs[here], first)
    for direction in range(DIRECTIONS):
        price = int(world.step_costs[here, direction])
        step = price if has_bit(world.cells[here].exits, direction) else FAR
        onward = across(world.city_costs[world.links[here, direction].cell], first)
        best = lesser(best, lesser(onward, FAR - step) + step)  # never past FAR
    put(world.city_costs[here], first, best)
    return bits_of(best < before) != 0
