"""Reaction cells."""

from ..codes import DIRECTIONS, Level, Reason
from ..jit import compiled, inlined
from ..map.board import are_joined, distance, is_passable
from ..state import Unit, World

REACTION_STEPS = 2  # how far reaction cells extend around the target of an order that lists none


@inlined
def check_reaction_cell(world: World, unit: Unit, start: int, cell: int) -> Reason:
    if unit.level == Level.AIR:
        return Reason.NO_REASON if distance(world.places, start, cell) <= unit.range else Reason.OUT_OF_RANGE
    if not is_passable(world.cells[cell], unit.afloat):
        return Reason.IMPASSABLE
    return Reason.NO_REASON if are_joined(world, start, cell, unit.afloat) else Reason.UNREACHABLE


@compiled
def list_reaction_cells(world: World, unit: Unit, start: int, centre: int) -> int:
    """List in `world.picks` the centre, then the cells around it that the unit can get to. Count them."""
    world.cursors.search += 1
    world.marks[centre].search = world.cursors.search
    world.picks[0] = centre
    done, size = 0, 1
    for _ in range(REACTION_STEPS):
        ring, done = world.picks[done:size], size
        for here in ring:
            for way in range(DIRECTIONS):
                cell = int(world.links[here, world.compass[world.sides[unit.side].seat, way]].cell)
                is_new = world.marks[cell].search != world.cursors.search
                world.marks[cell].search = world.cursors.search
                if is_new and check_reaction_cell(world, unit, start, cell) == Reason.NO_REASON:
                    world.picks[size] = cell
                    size += 1
    return size
