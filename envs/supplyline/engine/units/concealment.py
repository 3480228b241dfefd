"""Submarines and light pods, which may lie unseen in a cell that is in sight."""

from ..codes import CELL, NONE, Level
from ..jit import compiled, inlined, outlined
from ..map.board import distance, is_beside
from ..state import Unit, World


@compiled
def makes_out_enemy(world: World, cell: int, alliance: int) -> bool:
    """Whether an alliance that looks at a cell finds an enemy in it."""
    index = NONE if world.cells[cell].holder == alliance else int(world.cells[cell].first_unit)
    while index != NONE and is_concealed(world, world.units[index], alliance):
        index = world.units[index].next_in_stack
    return index != NONE


@inlined
def is_concealed(world: World, unit: Unit, alliance: int) -> bool:
    """A submarine shows itself only by fighting, or to a hunter on top of it; a light pod, to anyone near.

    One that was seen as the turn began stays in view during it, until it moves.
    """
    if not (unit.level == Level.SUBMERGED or unit.is_light) or unit.fought or not world.rules.fog:
        return False
    contact = world.contacts[alliance, unit.index]
    was_seen_here = contact.turn == world.status.turn and contact.cell == unit.cell
    if unit.is_light:
        return not (was_seen_here or _is_near(world, unit.cell, alliance))
    return not (was_seen_here or _is_hunted(world, unit.cell, alliance))


@outlined
def _is_near(world: World, cell: int, alliance: int) -> bool:
    sight = world.rules.light_pod_sight * CELL
    for unit in world.units:
        if unit.alive and unit.alliance == alliance and distance(world.places, unit.cell, cell) <= sight:
            return True
    for city in world.cities:
        if world.cells[city.cell].controller == alliance and distance(world.places, city.cell, cell) <= sight:
            return True
    return False


@compiled
def _is_hunted(world: World, cell: int, alliance: int) -> bool:
    for unit in world.units:
        if unit.alive and unit.alliance == alliance and unit.attack[Level.SUBMERGED] > 0:
            searching = unit.spotting if unit.level == Level.AIR else int(unit.cell)
            if searching != NONE and is_beside(world, searching, cell):
                return True
    return False
