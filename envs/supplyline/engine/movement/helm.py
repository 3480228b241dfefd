"""What a ship of two hexes means to do in a step, and the hex that it needs for that."""

import numpy as np

from ..board import is_navigable, opposite
from ..codes import DIRECTIONS, NONE, Facing, Helm, Mission
from ..jit import compiled, inlined
from ..missions import current_mission
from ..state import Unit, World
from .rounds import next_direction

POINTS = len(Facing)
ANTICLOCKWISE = np.array(list(Facing))
BEARINGS = np.zeros(DIRECTIONS, np.int64)  # each direction's place in `ANTICLOCKWISE`
BEARINGS[ANTICLOCKWISE] = np.arange(POINTS)


@inlined
def facing_after(ship: Unit, helm: int) -> int:
    turn = 1 if helm == Helm.LEFT else POINTS - 1 if helm == Helm.RIGHT else 0
    return int(ANTICLOCKWISE[(BEARINGS[ship.facing] + turn) % POINTS])


@compiled
def hex_needed(world: World, ship: Unit, helm: int) -> int:
    """The hex ahead, or the one that the stern swings into. NONE if that is land, or off the map."""
    direction = int(ship.facing) if helm == Helm.FORWARD else opposite(facing_after(ship, helm))
    cell = int(world.links[ship.cell, direction].cell)
    return cell if cell != ship.cell and is_navigable(world.cells[cell]) else NONE


@compiled
def choose_helm(world: World, ship: Unit) -> int:
    """The next step of a `sail` order. On any other mission it turns toward its route, then goes forward."""
    direction, task = next_direction(world, ship), world.tasks[ship.index, 0]
    if current_mission(world, ship) == Mission.SAIL:
        return int(task.route[task.step]) if task.step < task.length else Helm.WAIT.value
    if direction == NONE:
        return Helm.WAIT.value
    turns = (BEARINGS[direction] - BEARINGS[ship.facing] + POINTS) % POINTS
    if turns == 0:
        return Helm.FORWARD.value
    return Helm.LEFT.value if _turns_left(world, ship, turns) else Helm.RIGHT.value


@inlined
def _turns_left(world: World, ship: Unit, turns: int) -> bool:
    """The way round that keeps the stern afloat, then the shorter. Mirrored seats break a tie alike."""
    side = world.sides[ship.side]
    left, right = _has_sea_room(world, ship, 1, turns), _has_sea_room(world, ship, -1, POINTS - turns)
    if left != right:
        return left
    return 2 * turns < POINTS or (2 * turns == POINTS and side.south_sign == side.east_sign)


@compiled
def _has_sea_room(world: World, ship: Unit, sense: int, turns: int) -> bool:
    for turn in range(1, turns + 1):
        facing = ANTICLOCKWISE[(BEARINGS[ship.facing] + POINTS + sense * turn) % POINTS]
        stern = world.links[ship.cell, opposite(facing)].cell
        if stern == ship.cell or not is_navigable(world.cells[stern]):
            return False
    return True
