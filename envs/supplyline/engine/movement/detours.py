"""Ways round whatever a unit finds in its path. They go only by what it can see and what its side knows."""

from typing import NamedTuple

from ..codes import CELL, DIRECTIONS, NONE
from ..jit import inlined, outlined
from ..map.board import distance, has_exit, is_passable, step_cost
from ..map.routes import HASTY, offer_cell, trace_back
from ..state import Task, Unit, World
from ..state.queues import heap_pop
from ..units.concealment import makes_out_enemy
from ..units.relations import is_known_closed
from ..units.stacks import has_room, holds_enemy

REJOIN_AFTER = 3  # steps of the old route
LONG_WAY = 60 * CELL  # how far a unit goes out of its way round what it cannot pass through
# The cells that a search may cover, so that a way that does not exist is soon given up.
PAST_FRIENDS, PAST_STRANGERS, PAST_BARRIERS = 30, 150, 300


class Block(NamedTuple):
    cell: int
    slack: int  # how much longer than the straight line the way round may be
    dearest_step: int
    most_searched: int


@outlined
def plan_detour(world: World, unit: Unit, task: Task, block: Block) -> bool:
    """Put a way round in place of the route, if there is one. A path that was dictated is never changed."""
    if task.exact or task.target == NONE or task.target == block.cell:
        return False
    rejoin = int(task.route[min(task.step + REJOIN_AFTER, task.length - 1)])
    can_rejoin = rejoin != task.target and not _is_obstacle(world, unit, block, rejoin)
    if can_rejoin and _reroute(world, unit, task, block, rejoin):
        return True
    return _reroute(world, unit, task, block, int(task.target))


@outlined
def _reroute(world: World, unit: Unit, task: Task, block: Block, goal: int) -> bool:
    start = int(unit.cell)
    if goal == start or not is_passable(world.cells[goal], unit.afloat):
        return False
    world.cursors.search += 1
    offer_cell(world, start, start, 0, goal, unit.afloat, HASTY)
    here, searched = start, 0
    while here != goal and world.cursors.heap_size > 0 and searched < block.most_searched:
        here = heap_pop(world.heap, world.cursors)
        if not world.marks[here].closed:
            world.marks[here].closed, searched = True, searched + 1
            _offer_neighbours(world, unit, block, here, goal)
    world.cursors.heap_size = 0
    if here == goal:
        task.start, task.step, task.length = start, 0, trace_back(world, start, goal, task.route[:])
        unit.heading, unit.on_course = NONE, False  # with no heading, it keeps the progress that it has made
    return here == goal


@inlined
def _offer_neighbours(world: World, unit: Unit, block: Block, here: int, goal: int) -> None:
    longest = distance(world.places, unit.cell, goal) + block.slack
    for way in range(DIRECTIONS):
        direction = world.compass[world.sides[unit.side].seat, way]
        cell, cost = int(world.links[here, direction].cell), step_cost(world, here, direction, unit.afloat)
        is_near = distance(world.places, unit.cell, cell) + distance(world.places, cell, goal) <= longest
        if is_near and cost <= block.dearest_step and _can_step(world, unit, block, here, direction, goal):
            offer_cell(world, cell, here, world.marks[here].cost + cost, goal, unit.afloat, HASTY)


@inlined
def _can_step(world: World, unit: Unit, block: Block, here: int, direction: int, goal: int) -> bool:
    link = world.links[here, direction]
    if not has_exit(world.cells[here], unit.afloat, direction):
        return False
    if link.left != link.right:
        for side in (link.left, link.right):
            if _sees_stranger(world, unit, block, world.links[here, side].cell):
                return False
    return link.cell == goal or not _is_obstacle(world, unit, block, link.cell)


@outlined
def _is_obstacle(world: World, unit: Unit, block: Block, cell: int) -> bool:
    is_full = world.cells[cell].holder == unit.alliance and not has_room(world, unit, cell)
    is_barred = is_known_closed(world, unit, cell) or _sees_stranger(world, unit, block, cell)
    return cell == block.cell or is_full or is_barred


@outlined
def _sees_stranger(world: World, unit: Unit, block: Block, cell: int) -> bool:
    """Another alliance's unit, which it can see with its own eyes or has just run into."""
    if not holds_enemy(world.cells[cell], unit.alliance):
        return False
    in_sight = distance(world.places, unit.cell, cell) < int(unit.sight) * CELL + CELL // 2
    return cell == block.cell or (in_sight and makes_out_enemy(world, cell, int(unit.alliance)))
