"""Cells changing hands."""

from ..codes import NONE, EventKind, Reason
from ..jit import inlined
from ..state import Unit, World
from .events import felt_by, log
from .relations import is_closed


@inlined
def take_cell(world: World, unit: Unit, index: int) -> None:
    """Win a cell for the unit's side. An ally's land stays the ally's."""
    cell = world.cells[index]
    if cell.controller == unit.alliance:
        return
    if cell.city != NONE:
        log(world, EventKind.CITY_CAPTURED, unit, index, Reason.NO_REASON)
        felt_by(world, cell.controller)
    cede(world, index, int(unit.side))


@inlined
def cede(world: World, index: int, side: int) -> None:
    """Hand a cell to a side, or to NONE. Loser and winner both know of it, seen or not."""
    cell = world.cells[index]
    if cell.owner != NONE:
        world.sides[cell.owner].cells -= 1
        world.known_owners[cell.controller, index] = side
    cell.owner, cell.controller = side, NONE
    if side != NONE:
        world.sides[side].cells += 1
        cell.controller = world.sides[side].alliance
        world.known_owners[cell.controller, index] = side
    cell.changed_hands = True
    cell.works = 0


@inlined
def sweep_cell(world: World, unit: Unit, index: int) -> None:
    """Take a side cell of a diagonal step, without which the unit's own trail would carry no supply.

    A city must be entered to be taken.
    """
    cell = world.cells[index]
    if cell.holder == NONE and cell.city == NONE and not is_closed(cell, unit):
        take_cell(world, unit, index)
