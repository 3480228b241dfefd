"""What a ship of two hexes means to do in a step, and the hex that it needs for that."""

import numpy as np

from ..codes import DIRECTIONS, NONE, Facing, Helm, Mission
from ..jit import inlined, outlined
from ..map.board import is_navigable, opposite
from ..state import Unit, World
from ..units.missions import current_mission, forget_route
from .rounds import next_direction

POINTS = len(Facing)
ANTICLOCKWISE = np.array(list(Facing))
BEARINGS = np.zeros(DIRECTIONS, np.int64)  # each direction's place in `ANTICLOCKWISE`
BEARINGS[ANTICLOCKWISE] = np.arange(POINTS)
DEVIATIONS = np.array([0, 1, -1, 2, -2, 3])


@inlined
def _turned(facing: int, to_the_left: int) -> int:
    return int(ANTICLOCKWISE[(BEARINGS[facing] + POINTS + to_the_left) % POINTS])


@inlined
def _water_toward(world: World, ship: Unit, direction: int) -> int:
    """A hex beside the bow, or NONE if that is land or off the map."""
    cell = int(world.links[ship.cell, direction].cell)
    return cell if cell != ship.cell and is_navigable(world.cells[cell]) else NONE


@inlined
def facing_after(ship: Unit, helm: int) -> int:
    return _turned(ship.facing, 1 if helm == Helm.LEFT else -1 if helm == Helm.RIGHT else 0)


@outlined
def hex_needed(world: World, ship: Unit, helm: int) -> int:
    """The hex ahead, or the one that the stern swings into. NONE if she cannot float there."""
    facing = facing_after(ship, helm)
    return _water_toward(world, ship, facing if helm == Helm.FORWARD else opposite(facing))


@outlined
def choose_helm(world: World, ship: Unit) -> int:
    """The next step of a `sail` order. On any other mission it turns toward its route, then goes forward."""
    direction, task = next_direction(world, ship), world.tasks[ship.index, 0]
    if current_mission(world, ship) == Mission.SAIL:
        return int(task.route[task.step]) if task.step < task.length else Helm.WAIT.value
    side = world.sides[ship.side]
    hand = side.south_sign * side.east_sign  # the way round to try first, so that mirrors play alike
    # With land close astern a ship cannot take every course. She takes the nearest, and then plans again.
    for attempt in range(POINTS if direction != NONE else 0):
        helm = _helm_for(world, ship, _turned(direction, hand * DEVIATIONS[attempt]), hand)
        if helm == Helm.FORWARD and attempt > 0:
            forget_route(task)
        if helm != Helm.WAIT:
            return helm
    return Helm.WAIT.value


@inlined
def _helm_for(world: World, ship: Unit, course: int, hand: int) -> int:
    """The shorter way round to a course that keeps the stern afloat, or WAIT if there is none."""
    if _water_toward(world, ship, course) == NONE:
        return Helm.WAIT.value
    if course == ship.facing:
        return Helm.FORWARD.value
    first, second = _turns_to(world, ship, course, hand), _turns_to(world, ship, course, -hand)
    if min(first, second) == POINTS:
        return Helm.WAIT.value
    return Helm.LEFT.value if (hand if first <= second else -hand) > 0 else Helm.RIGHT.value


@outlined
def _turns_to(world: World, ship: Unit, course: int, sense: int) -> int:
    """How many turns it takes in one sense, or `POINTS` if the stern would run aground."""
    for turns in range(1, POINTS):
        facing = _turned(ship.facing, sense * turns)
        if _water_toward(world, ship, opposite(facing)) == NONE:
            break
        if facing == course:
            return turns
    return POINTS
