"""Lower bounds on the cost of a route, which steer the search for one.

The straight line is a poor guide round a sea or through a maze. So a large map also notes how far every
cell is from a few landmarks: no march is shorter than the difference in its two ends' distances from one.
"""

from ..codes import FAR, LANDMARKS, NONE
from ..jit import compiled, entry_point, inlined
from ..jit.bits import take_lowest
from ..records import Array
from ..state import World, Worlds, world_at
from ..state.queues import heap_pop, heap_push
from .board import distance, opposite
from .survey import OPEN_WATER, survey, survey_land


@inlined
def at_least(world: World, cell: int, goal: int, afloat: bool) -> int:
    # Lengths are rounded, so the straight line gives up a thousandth to stay below every true cost.
    cheapest = OPEN_WATER if afloat else world.status.cheapest_step
    bound = distance(world.places, cell, goal) * cheapest * 999 // 100_000
    if len(world.landmarks) > 0 and not afloat:
        for landmark in range(LANDMARKS):
            bound = max(bound, abs(int(world.landmarks[cell, landmark] - world.landmarks[goal, landmark])))
    return bound


@entry_point("the survey of a map")
def survey_map(worlds: Worlds, costs: Array, remoteness: Array, farthest: Array) -> None:
    """Survey the first game's map, and fill in any landmarks. The rest is scratch, an entry a cell."""
    _survey_map(world_at(worlds, 0), costs, remoteness, farthest)


@compiled
def _survey_map(world: World, costs: Array, remoteness: Array, farthest: Array) -> None:
    """Each region has landmarks of its own, each as far as can be from those before it."""
    survey(world)
    survey_land(world)
    if len(world.landmarks) == 0:
        return
    remoteness[:] = 0
    _find_farthest(world, remoteness, farthest)
    _spread(world, farthest, remoteness)  # from anywhere, to find an end of each region for the first
    for landmark in range(LANDMARKS):
        _find_farthest(world, remoteness, farthest)
        _spread(world, farthest, costs)
        for cell in range(len(costs)):
            world.landmarks[cell, landmark] = costs[cell]
            remoteness[cell] = min(remoteness[cell], costs[cell]) if landmark > 0 else costs[cell]


@compiled
def _find_farthest(world: World, remoteness: Array, farthest: Array) -> None:
    farthest[:] = NONE
    for cell in range(len(farthest)):
        region = world.cells[cell].region
        if world.cells[cell].exits and (
            farthest[region] == NONE or remoteness[cell] > remoteness[farthest[region]]
        ):
            farthest[region] = cell


@compiled
def _spread(world: World, sources: Array, costs: Array) -> None:
    """Dijkstra's search. A step is priced the cheaper way round, so that the bound holds both ways."""
    costs[:] = FAR
    for source in sources:
        if source != NONE:
            costs[source] = 0
            heap_push(world.heap, world.cursors, 0, source)
        while world.cursors.heap_size > 0:
            so_far = world.heap[0].priority
            here = heap_pop(world.heap, world.cursors)
            ways = int(world.cells[here].exits) if so_far == costs[here] else 0
            while ways:
                direction, ways = take_lowest(ways)
                cell = world.links[here, direction].cell
                step = min(world.step_costs[here, direction], world.step_costs[cell, opposite(direction)])
                cost = min(so_far + step, FAR - 1)
                if cost < costs[cell]:
                    costs[cell] = cost
                    heap_push(world.heap, world.cursors, cost, cell)
