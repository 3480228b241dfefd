"""Cells changing hands."""

from .codes import NONE, EventKind, Reason
from .events import felt_by, log
from .jit import inlined
from .state import Unit, World


@inlined
def take_cell(world: World, unit: Unit, index: int) -> None:
    """Win a cell for the unit's side. An ally's land stays the ally's."""
    cell = world.cells[index]
    if cell.controller == unit.alliance:
        return
    if cell.city != NONE:
        log(world, EventKind.CITY_CAPTURED, unit, index, Reason.NO_REASON)
        felt_by(world, cell.controller)
    if cell.owner != NONE:
        world.sides[cell.owner].cells -= 1
        world.known_owners[cell.controller, index] = unit.side  # a loss is felt, seen or not
    world.sides[unit.side].cells += 1
    world.known_owners[unit.alliance, index] = unit.side
    cell.owner = unit.side
    cell.controller = unit.alliance
    cell.changed_hands = True


@inlined
def sweep_cell(world: World, unit: Unit, index: int) -> None:
    """Take a side cell of a diagonal step, without which the unit's own trail would carry no supply.

    A city must be entered to be taken.
    """
    cell = world.cells[index]
    if cell.holder == NONE and cell.city == NONE:
        take_cell(world, unit, index)
