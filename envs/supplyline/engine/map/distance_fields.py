"""The cost of the best route from every cell to every city, so that routes to cities need no search."""

from ..codes import DIRECTIONS, FAR
from ..jit import compiled, inlined
from ..jit.bits import has_bit
from ..jit.lanes import LANES, across, bits_of, lesser, put
from ..state import World
from ..state.queues import frontier_add, frontier_take, frontier_waits

SWEEPS = 4


@compiled
def fill_distance_fields(world: World) -> None:
    """Eight cities at a time."""
    columns = world.city_costs.shape[1]
    world.city_costs[:] = FAR
    for city in range(min(columns, len(world.cities))):
        world.city_costs[world.cities[city].cell, city] = 0
    for first in range(0, columns, LANES):
        _fill(world, first)


@inlined
def _fill(world: World, first: int) -> None:
    """Sweeps forward and back settle open country quickly. Winding routes are then followed one by one."""
    cells = len(world.cells)
    for sweep in range(SWEEPS):
        for place in range(cells):
            _improve(world, cells - 1 - place if sweep % 2 else place, first)
    for here in range(cells):
        frontier_add(world, here)
    while frontier_waits(world.cursors):
        here = frontier_take(world)
        if _improve(world, here, first):
            for direction in range(DIRECTIONS):
                frontier_add(world, world.links[here, direction].cell)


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
