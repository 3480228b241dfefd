"""A side whose capital is taken and held is knocked out, though its allies play on."""

from ..codes import NONE, EventKind, Reason
from ..jit import compiled, inlined
from ..state import Side, World
from ..units.events import log_home
from ..units.prizes import is_secured
from ..units.stacks import disband
from ..units.territory import cede


@inlined
def has_lost_capital(world: World, side: Side) -> bool:
    if side.capital == NONE or side.out:
        return False
    capital = world.cities[side.capital]
    return world.cells[capital.cell].controller != side.alliance and is_secured(world, capital)


@compiled
def capitulate(world: World) -> None:
    """Its units surrender, and its land goes to the conqueror, if that has not fallen too."""
    for side in world.sides:
        if has_lost_capital(world, side):
            side.capitulated, side.heir = True, world.cells[world.cities[side.capital].cell].owner
    for index in range(len(world.sides)):
        if world.sides[index].capitulated and not world.sides[index].out:
            log_home(world, EventKind.CAPITULATED, index, NONE, NONE)
    for unit in world.units:
        if unit.alive and world.sides[unit.side].capitulated:
            disband(world, unit, Reason.SURRENDER)
    for index in range(len(world.cells)):
        owner = world.cells[index].owner
        if owner != NONE and world.sides[owner].capitulated:
            cede(world, index, _heir_to(world, world.sides[owner], index))
    for alliance in range(len(world.known_owners)):
        _spread_the_news(world, alliance)


@inlined
def _spread_the_news(world: World, alliance: int) -> None:
    """What an alliance took for a fallen side's, it now takes for the conqueror's. Its own land it knows."""
    known = world.known_owners[alliance]
    for index in range(len(known)):
        if known[index] != NONE and world.sides[known[index]].capitulated:
            heir = world.sides[known[index]].heir
            is_other = heir != NONE and world.sides[heir].alliance != alliance
            known[index] = heir if is_other and not world.sides[heir].capitulated else NONE


@inlined
def _heir_to(world: World, fallen: Side, cell: int) -> int:
    """Allies keep the cells that they stand in."""
    heir, index = NONE, int(world.cells[cell].first_unit)
    while index != NONE:
        unit = world.units[index]
        if not unit.afloat:
            is_first = heir == NONE or world.sides[unit.side].rank < world.sides[heir].rank
            heir = int(unit.side) if is_first else heir
        index = unit.next_in_stack
    conquered = fallen.heir != NONE and not world.sides[fallen.heir].capitulated
    return fallen.heir if heir == NONE and conquered else heir
